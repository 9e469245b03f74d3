package io.tandem.cannon;

import io.tandem.Request;
import io.tandem.cannon.internal.group.HostMemory;
import io.tandem.cannon.internal.group.Together;
import io.tandem.cannon.internal.kernel.Kernel;
import io.tandem.cannon.internal.kernel.Product;
import io.tandem.cannon.internal.shift.Ring;
import io.tandem.cannon.internal.shift.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Multiplies distributed matrices, or a tensor with a matrix, by Cannon's algorithm.
 *
 * {@snippet :
 * try (Torus torus = Torus.of(session.world());
 *         Cannon cannon = new Cannon(1);
 *         Tensor a = InputFile.open(session.world(), Path.of("A.npy")).read(torus);
 *         Tensor c = cannon.multiply(a, a)) {
 *     OutputFile.write(c, Path.of("C.npy"));
 * }
 * }
 *
 * <p>The inner dimension is cut into panels, as many as the least common multiple of the torus's sides. A skew gives
 * each rank matching panels of A and B, and no two neighbours the same. Then every step multiplies one pair while A's
 * panel moves left and B's moves up, until each rank has seen them all.
 *
 * <p>A Cannon runs one product at a time, and so does a torus.
 */
public final class Cannon implements AutoCloseable {
    /** Factors of fewer numbers find room as surely as any object does, so the ranks need not ask each other. */
    private static final long FEW_NUMBERS = 1 << 17;

    private final Kernel kernel;

    /** Makes this rank's multiplier, with {@code threads} workers. The calling thread waits for the shifts, and computes only small steps. */
    public Cannon(int threads) {
        kernel = new Kernel(threads);
    }

    /**
     * Returns the product of {@code a}, along its mode, with the matrix {@code b}. It is in single precision only if
     * both factors are. Collective.
     *
     * @throws IllegalArgumentException if the factors do not fit each other
     * @throws CannonException if a host has too little memory for the result or the panels in transit
     */
    public Tensor multiply(Tensor a, Tensor b) {
        Tensor c = Tensor.zeros(a.torus(), a.shape().times(b.shape()), a.field().times(b.field()), precision(a, b));
        try {
            multiply(a, b, c);
            return c;
        } catch (RuntimeException | Error e) {
            c.close();
            throw e;
        }
    }

    /** As {@link #multiply(Tensor, Tensor)}, replacing what {@code c} holds. The factors stay as they are. */
    public void multiply(Tensor a, Tensor b, Tensor c) {
        requireFit(a, b, c);
        if (c.shape().rows() == 0 || c.shape().columns() == 0) {
            return;
        }
        prepare(a, b);
        Torus torus = a.torus();
        int panels = panels(torus);
        long depth = a.shape().columns();
        int firstPanel = (torus.column() * (panels / torus.columns()) + torus.row() * (panels / torus.rows())) % panels;
        try (Ring left = new Ring(torus.rowRing(), a.block(), Ring.Cut.COLUMNS, depth, panels, firstPanel);
                Ring up = new Ring(torus.columnRing(), b.block(), Ring.Cut.ROWS, depth, panels, firstPanel)) {
            Runnable acquire = () -> {
                left.acquireSlots();
                up.acquireSlots();
            };
            if ((double) depth * (a.shape().rows() + b.shape().columns()) < FEW_NUMBERS) {
                acquire.run();
            } else {
                Together.onEveryRank(torus.all(), () -> {
                    acquire.run();
                    return true;
                });
            }
            List<Request> skew = new ArrayList<>();
            left.startSkew(skew);
            up.startSkew(skew);
            Step.finish(skew);
            for (int step = 0; step < panels; step++) {
                List<Request> shifts = new ArrayList<>();
                left.startShift(step, shifts);
                up.startShift(step, shifts);
                Step.overlap(kernel, new Product(left.panel(step), up.panel(step), c.block(), step > 0), shifts);
            }
        }
    }

    /**
     * Has the JIT compile the kernel, unless the product is too small to gain from it. That takes about half a second,
     * once in a JVM. {@code multiply} does it too; call this first to keep it out of a measurement.
     */
    public void prepare(Tensor a, Tensor b) {
        // By a rank's own share, more ranks would leave the same product to a tile that is hundreds of times slower.
        Shape left = a.shape();
        kernel.prepareFor(
                precision(a, b),
                Product.flops(left.rows(), left.columns(), b.shape().columns(), a.field(), b.field()));
    }

    /** Returns the real additions and multiplications that this rank contributes to a product. */
    public static double ownFlops(Tensor a, Tensor b) {
        return Product.flops(
                a.ownRows().length(), a.shape().columns(), b.ownColumns().length(), a.field(), b.field());
    }

    /** Returns how many operations this rank has done in all its products so far. Any thread may ask, at any time. */
    public long flopsDone() {
        return kernel.flopsDone();
    }

    /** Returns the kernel in use: {@code 512-bit}, {@code 256-bit}, {@code 128-bit} or {@code scalar}. */
    public String kernelName() {
        return kernel.name();
    }

    /**
     * Checks a product without the kernel: ‖Cx − A(Bx)‖ / (‖A‖‖B‖‖x‖) in Frobenius norms, for a random x. Collective.
     *
     * @return nothing if a factor is not finite or the product has overflowed
     */
    public static OptionalDouble residual(Tensor a, Tensor b, Tensor c) {
        requireFit(a, b, c);
        return Residual.of(a, b, c);
    }

    /**
     * Checks, before any is allocated, that every host has memory for two factors, their product and the panels in
     * transit. Collective.
     *
     * @throws CannonException if one has not
     */
    public static void requireMemory(Torus torus, Shape a, Field aField, Shape b, Field bField) {
        requireMemory(torus, a, aField, b, bField, Precision.DOUBLE);
    }

    /** As the other {@code requireMemory}, which is for doubles, for factors and a product of this precision. */
    public static void requireMemory(Torus torus, Shape a, Field aField, Shape b, Field bField, Precision precision) {
        int panels = panels(torus);
        long depth = a.columns();
        double bytes = Tensor.ownBytes(torus, a, aField, precision)
                + Tensor.ownBytes(torus, b, bField, precision)
                + Tensor.ownBytes(torus, a.times(b), aField.times(bField), precision);
        if (a.rows() > 0 && b.columns() > 0) {
            bytes += Ring.bytesInTransit(
                            torus.columns(), panels, depth, torus.ownRows(a).length(), aField, precision)
                    + Ring.bytesInTransit(
                            torus.rows(), panels, depth, torus.ownColumns(b).length(), bField, precision);
        }
        HostMemory.require(torus.all(), torus.host(), bytes, "the product");
    }

    private static Precision precision(Tensor a, Tensor b) {
        return a.precision().times(b.precision());
    }

    private static int panels(Torus torus) {
        int multiple = torus.columns();
        while (multiple % torus.rows() != 0) {
            multiple += torus.columns();
        }
        return multiple;
    }

    private static void requireFit(Tensor a, Tensor b, Tensor c) {
        if (!a.torus().equals(b.torus()) || !a.torus().equals(c.torus())) {
            throw new IllegalArgumentException("The factors and the product must be on the same torus");
        }
        if (c.equals(a) || c.equals(b)) {
            throw new IllegalArgumentException("The product cannot replace one of its factors");
        }
        Shape shape = a.shape().times(b.shape());
        Field field = a.field().times(b.field());
        if (!c.shape().equals(shape) || c.field() != field) {
            throw new IllegalArgumentException("The product is " + field + " " + shape + " along mode " + shape.mode()
                    + ", but its tensor is " + c.field() + " " + c.shape() + " along mode "
                    + c.shape().mode());
        }
        if (c.precision() != precision(a, b)) {
            throw new IllegalArgumentException(
                    "The product's precision is " + precision(a, b) + ", but its tensor's is " + c.precision());
        }
    }

    /** Ends the worker threads. */
    @Override
    public void close() {
        kernel.close();
    }
}
