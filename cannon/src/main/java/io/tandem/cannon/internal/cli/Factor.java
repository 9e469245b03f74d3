package io.tandem.cannon.internal.cli;

import io.tandem.Communicator;
import io.tandem.cannon.Field;
import io.tandem.cannon.InputFile;
import io.tandem.cannon.Precision;
import io.tandem.cannon.Shape;
import io.tandem.cannon.Tensor;
import io.tandem.cannon.Torus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of the command's factors before it is in memory: a file, or random numbers. */
record Factor(
        String name, Shape shape, Field field, @Nullable InputFile file) {
    private static final Pattern ARCHIVE_AND_MEMBER = Pattern.compile("(?is)(.*\\.npz):(.+)");

    /** Opens a file, or a member that is named as in {@code arrays.npz:weights}. */
    static Factor file(Communicator ranks, Path path) {
        Matcher named = ARCHIVE_AND_MEMBER.matcher(path.toString());
        InputFile file = named.matches() && !Files.exists(path)
                ? InputFile.open(ranks, Path.of(named.group(1)), named.group(2))
                : InputFile.open(ranks, path);
        return new Factor(path.toString(), file.shape(), file.field(), file);
    }

    /** Returns numbers from -1 to 1 that depend on the name and their position, and not on the number of ranks. */
    static Factor random(String name, Shape shape, Field field) {
        return new Factor(name, shape, field, null);
    }

    private static Tensor.Values randomValues(long seed, long columns) {
        return (row, column) -> 2 * new SplittableRandom(seed + row * columns + column).nextDouble() - 1;
    }

    Factor along(int mode) {
        return new Factor(name, shape.along(mode), field, file);
    }

    boolean integers() {
        return file != null && file.holdsIntegers();
    }

    Precision precisionOfProduct(Factor other) {
        return file == null || other.file == null ? Precision.DOUBLE : file.precisionOfProduct(other.file);
    }

    Tensor load(Torus torus, Precision precision) {
        if (file != null) {
            return file.read(torus, shape.mode(), precision);
        }
        SplittableRandom seeds = new SplittableRandom(name.hashCode());
        long columns = shape.lengths().getLast();
        Tensor.Values real = randomValues(seeds.nextLong(), columns);
        Tensor tensor = Tensor.zeros(torus, shape, field, precision);
        if (field == Field.REAL) {
            tensor.fill(real);
        } else {
            tensor.fill(real, randomValues(seeds.nextLong(), columns));
        }
        return tensor;
    }

    String describe() {
        return name + " (" + shape + (field == Field.COMPLEX ? ", complex)" : ")");
    }
}
