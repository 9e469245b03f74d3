package io.tandem.cannon.internal.cli;

import io.tandem.Communicator;
import io.tandem.cannon.Field;
import io.tandem.cannon.InputFile;
import io.tandem.cannon.Shape;
import io.tandem.cannon.Tensor;
import io.tandem.cannon.Torus;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.BiFunction;

/** One of the command's factors before it is in memory: a file, or random numbers. */
record Factor(String name, Shape shape, Field field, boolean integers, BiFunction<Torus, Shape, Tensor> loader) {
    static Factor file(Communicator ranks, Path path) {
        InputFile file = InputFile.open(ranks, path);
        return new Factor(
                path.toString(),
                file.shape(),
                file.field(),
                file.holdsIntegers(),
                (torus, shape) -> file.read(torus, shape.mode()));
    }

    /** Returns numbers from -1 to 1 that depend on the name and their position, and not on the number of ranks. */
    static Factor random(String name, Shape shape, Field field) {
        SplittableRandom seeds = new SplittableRandom(name.hashCode());
        Tensor.Values real = randomValues(seeds.nextLong(), shape.columns());
        Tensor.Values imaginary = randomValues(seeds.nextLong(), shape.columns());
        return new Factor(
                name,
                shape,
                field,
                /* integers= */ false,
                (torus, unfolded) -> {
                    Tensor tensor = Tensor.zeros(torus, unfolded, field);
                    if (field == Field.REAL) {
                        tensor.fill(real);
                    } else {
                        tensor.fill(real, imaginary);
                    }
                    return tensor;
                });
    }

    private static Tensor.Values randomValues(long seed, long columns) {
        return (row, column) -> 2 * new SplittableRandom(seed + row * columns + column).nextDouble() - 1;
    }

    Factor along(int mode) {
        return new Factor(name, shape.along(mode), field, integers, loader);
    }

    Tensor load(Torus torus) {
        return loader.apply(torus, shape);
    }

    String describe() {
        return name + " (" + shape + (field == Field.COMPLEX ? ", complex)" : ")");
    }
}
