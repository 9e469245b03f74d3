package io.tandem.cannon.internal.cli;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.cannon.Cannon;
import io.tandem.cannon.CannonException;
import io.tandem.cannon.Field;
import io.tandem.cannon.OutputFile;
import io.tandem.cannon.Precision;
import io.tandem.cannon.Shape;
import io.tandem.cannon.Tensor;
import io.tandem.cannon.Torus;
import io.tandem.cannon.internal.kernel.Kernel;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** One run of the command on one rank: refuse what cannot work, then load, multiply, check and write. */
final class Run {
    private static final double MAX_RESIDUAL = 1e-10;

    /** A random sum is this many standard deviations from zero less than once in 10^13 tries. */
    private static final double DEVIATIONS = 8;

    /** Long enough for panels to travel as those of any larger product do. */
    private static final long REHEARSED_LENGTH = 512;

    /** The first links the code, and the next two set off most of the compiling that a small product would. */
    private static final int REHEARSALS = 3;

    private final Communicator world;
    private final Settings settings;
    private final Progress progress;

    Run(Communicator world, Settings settings, Progress progress) {
        this.world = world;
        this.settings = settings;
        this.progress = progress;
    }

    Report run() {
        Factor first = factor(0);
        Integer mode = settings.mode();
        Factor a = mode == null ? first : refusing(first.describe(), () -> first.along(mode));
        Factor b = factor(1);
        String subject = a.describe() + " times " + b.describe();
        Shape shape = refusing(subject, () -> a.shape().times(b.shape()));
        Precision precision = Objects.requireNonNullElse(settings.precision(), a.precisionOfProduct(b));
        try (Torus torus = Torus.forProduct(world, shape)) {
            try {
                Cannon.requireMemory(torus, a.shape(), a.field(), b.shape(), b.field(), precision);
            } catch (CannonException e) {
                throw new CannonException(subject + ": " + e.getMessage(), e);
            }
            Path output = settings.output();
            if (output != null) {
                OutputFile.check(world, output, shape, a.field().times(b.field()), precision);
            }
            return compute(torus, a, b, shape, precision);
        }
    }

    private Factor factor(int index) {
        Long size = settings.size();
        if (size == null) {
            return Factor.file(world, settings.inputs().get(index));
        }
        boolean cube = index == 0 && settings.mode() != null;
        Shape shape = refusing("--size " + size, () -> cube ? Shape.of(size, size, size) : Shape.of(size, size));
        return Factor.random(
                index == 0 ? "random A" : "random B", shape, settings.complex() ? Field.COMPLEX : Field.REAL);
    }

    private Report compute(Torus torus, Factor first, Factor second, Shape shape, Precision precision) {
        try (Cannon cannon = new Cannon(settings.threads());
                Tensor a = load(first, torus, precision);
                Tensor b = load(second, torus, precision);
                Tensor c = Tensor.zeros(torus, shape, a.field().times(b.field()), precision)) {
            double seconds = bestSeconds(cannon, a, b, c);
            progress.begin("Checking the product");
            OptionalDouble residual = Cannon.residual(a, b, c);
            requireSmall(residual, precision == Precision.DOUBLE ? MAX_RESIDUAL : maxSingleResidual(a, b));
            boolean mustBeExact = precision == Precision.DOUBLE && first.integers() && second.integers();
            if (mustBeExact && !Exactness.isCertain(world, a, b, c)) {
                throw new CannonException(first.name() + " times " + second.name() + ": these integers or their sums"
                        + " reach 2^53, where float64 rounds, so the product was not written; to accept rounding,"
                        + " save a factor as floating point ('real' in Matrix Market)");
            }
            Path output = settings.output();
            if (output != null) {
                progress.begin("Writing " + output);
                OutputFile.write(c, output);
            }
            return new Report(
                    settings,
                    first,
                    second,
                    precision,
                    torus.rows(),
                    torus.columns(),
                    cannon.kernelName(),
                    seconds,
                    residual);
        }
    }

    private Tensor load(Factor factor, Torus torus, Precision precision) {
        progress.begin("Loading " + factor.name());
        return factor.load(torus, precision);
    }

    /** A repeat lasts from a common start until the slowest rank is done, skew and shifts included. */
    private double bestSeconds(Cannon cannon, Tensor a, Tensor b, Tensor c) {
        double flops = Cannon.ownFlops(a, b) * settings.repeats();
        rehearse(cannon, a, b);
        long rehearsed = cannon.flopsDone();
        progress.begin("Multiplying", () -> (cannon.flopsDone() - rehearsed) / flops);
        cannon.prepare(a, b);
        long bestNs = Long.MAX_VALUE;
        for (int repeat = 0; repeat < settings.repeats(); repeat++) {
            world.barrier();
            long startNs = System.nanoTime();
            cannon.multiply(a, b, c);
            long[] elapsedNs = {System.nanoTime() - startNs};
            world.allreduce(Span.of(elapsedNs), Reduction.MAX);
            bestNs = Math.min(bestNs, elapsedNs[0]);
        }
        return Math.max(bestNs, 1) / 1e9;
    }

    /**
     * Multiplies zeros in the factors' shapes, cut down to milliseconds of work. Loading and linking the code that shifts
     * panels takes longer than a small product does.
     */
    private static void rehearse(Cannon cannon, Tensor a, Tensor b) {
        Torus torus = a.torus();
        long rows = Math.min(a.shape().rows(), REHEARSED_LENGTH * torus.rows());
        long depth = Math.min(a.shape().columns(), 2 * REHEARSED_LENGTH);
        long columns = Math.min(b.shape().columns(), REHEARSED_LENGTH * torus.columns());
        try (Tensor left = Tensor.zeros(torus, Shape.of(rows, depth), a.field(), a.precision());
                Tensor right = Tensor.zeros(torus, Shape.of(depth, columns), b.field(), b.precision())) {
            for (int i = 0; i < REHEARSALS; i++) {
                cannon.multiply(left, right).close();
            }
        }
    }

    /**
     * Returns the most that rounding to floats can explain. A fixed limit would refuse long sums of like terms or pass
     * large products that are all wrong, since a random x meets about 1/√n of an error that has n columns.
     */
    private double maxSingleResidual(Tensor a, Tensor b) {
        double roundings = Kernel.roundingsInSingle(a.shape().columns()) + world.size();
        double met = Math.min(1, DEVIATIONS / Math.sqrt((double) b.shape().columns()));
        return roundings * Math.ulp(1f) * met;
    }

    static void requireSmall(OptionalDouble residual, double limit) {
        double value = residual.orElse(0);
        if (Double.isNaN(value) || value > limit) {
            throw new CannonException("the product is wrong, and was not written: its residual is " + value
                    + ", above the limit of " + limit);
        }
    }

    /** Turns a fault in the shapes, which every rank finds alike, into a refusal. */
    private static <T> T refusing(String subject, Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new CannonException(subject + ": " + e.getMessage(), e);
        }
    }
}
