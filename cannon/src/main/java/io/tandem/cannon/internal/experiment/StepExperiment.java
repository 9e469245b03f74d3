package io.tandem.cannon.internal.experiment;

import static io.tandem.cannon.Precision.DOUBLE;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.cannon.Field;
import io.tandem.cannon.internal.kernel.Block;
import io.tandem.cannon.internal.kernel.Kernel;
import io.tandem.cannon.internal.kernel.Product;
import io.tandem.cannon.internal.shift.Slot;
import io.tandem.cannon.internal.shift.Step;
import java.lang.foreign.Arena;
import java.util.List;

/**
 * Cannon's step taken apart, for benchmarks. A block of {@code rows} x {@code depth} moves round the ring of all ranks,
 * and is multiplied with one of {@code depth} x {@code columns} that stays. So {@code columns} sets the time of the
 * multiply without changing that of the shift. Every call that shifts is collective.
 */
public final class StepExperiment implements AutoCloseable {
    private static final int TAG = 0;

    private final Communicator ring;
    private final Kernel kernel;
    private final Arena arena = Arena.ofShared();
    private final Block b;
    private final Block c;
    private Slot present;
    private Slot spare;
    private long shiftsDone;

    /** The rank whose block was last multiplied, or -1. */
    private int multipliedOrigin = -1;

    /** Allocates and fills the blocks, and has the kernel compiled. Collective. */
    public StepExperiment(Communicator ranks, long rows, long depth, long columns, Field field, int threads) {
        if (rows < 1 || depth < 1 || columns < 1) {
            throw new IllegalArgumentException("Blocks must not be empty: " + rows + " x " + depth + " x " + columns);
        }
        ring = ranks.duplicate();
        kernel = new Kernel(threads);
        b = Block.dense(
                arena.allocate(Block.byteSize(field, DOUBLE, depth, columns), Double.BYTES),
                field,
                DOUBLE,
                depth,
                columns);
        c = Block.dense(
                arena.allocate(Block.byteSize(field, DOUBLE, rows, columns), Double.BYTES),
                field,
                DOUBLE,
                rows,
                columns);
        present = Slot.acquire(ring.session().pool(), shiftedBytes(), b.partType());
        spare = Slot.acquire(ring.session().pool(), shiftedBytes(), b.partType());
        Block a = a();
        for (long k = 0; k < depth; k++) {
            for (long j = 0; j < columns; j++) {
                b.set(k, j, 0, valueOfB(j));
            }
        }
        for (long i = 0; i < rows; i++) {
            for (long k = 0; k < depth; k++) {
                for (int part = 0; part < field.width(); part++) {
                    a.set(i, k, part, valueOfA(ring.rank(), i, part));
                }
            }
        }
        kernel.prepareFor(DOUBLE, Double.POSITIVE_INFINITY);
    }

    /** Returns the bytes that a rank sends, and receives, in one shift. */
    public long shiftedBytes() {
        return Block.byteSize(b.field(), DOUBLE, c.rows(), b.rows());
    }

    /** Shifts, and nothing else. */
    public void shift() {
        Step.finish(startShift());
        advance();
    }

    /** Multiplies, and nothing else. */
    public void multiply() {
        kernel.multiply(product());
        multipliedOrigin = origin();
    }

    /** Does both as Cannon does: workers multiply while the calling thread waits in Tandem. */
    public void both() {
        Step.overlap(kernel, product(), startShift());
        multipliedOrigin = origin();
        advance();
    }

    /**
     * Does both as a plain program does: it starts the shift, multiplies, and only then calls Tandem again. Whatever
     * overlaps is due to the progress policy.
     */
    public void bothUnattended() {
        List<Request> shift = startShift();
        multiply();
        Step.finish(shift);
        advance();
    }

    /**
     * Checks every number of the block that last arrived and of the last product. Then clears the spare slot and the
     * product, so that the next check cannot pass on what is left from this one.
     *
     * @throws IllegalStateException if one is wrong
     */
    public void verify() {
        Block a = a();
        for (long i = 0; i < a.rows(); i++) {
            for (int part = 0; part < a.field().width(); part++) {
                double arrived = valueOfA(origin(), i, part);
                for (long k = 0; k < a.columns(); k++) {
                    expect("shifted block", a.get(i, k, part), arrived, i, k);
                }
                double rowSum = multipliedOrigin < 0 ? 0 : valueOfA(multipliedOrigin, i, part) * a.columns();
                for (long j = 0; j < c.columns(); j++) {
                    expect("product", c.get(i, j, part), rowSum * valueOfB(j), i, j);
                }
            }
        }
        spare.memory().fill((byte) 0);
        c.memory().fill((byte) 0);
        multipliedOrigin = -1;
    }

    private void expect(String what, double found, double expected, long row, long column) {
        if (found != expected) {
            throw new IllegalStateException("Rank " + ring.rank() + "'s " + what + " has " + found + " in row " + row
                    + ", column " + column + ", where " + expected + " belongs");
        }
    }

    /** Small whole numbers, so that every sum is exact. */
    private static double valueOfA(int origin, long row, int part) {
        return (double) (1 + origin + row % 251 + part);
    }

    private static double valueOfB(long column) {
        return (double) (1 + column % 7);
    }

    private int origin() {
        return (int) ((ring.rank() + shiftsDone) % ring.size());
    }

    private Block a() {
        return Block.dense(present.memory(), b.field(), DOUBLE, c.rows(), b.rows());
    }

    private Product product() {
        return new Product(a(), b, c, false);
    }

    private List<Request> startShift() {
        return List.of(
                ring.irecv(spare.span(), (ring.rank() + 1) % ring.size(), TAG),
                ring.isend(present.span(), Math.floorMod(ring.rank() - 1, ring.size()), TAG));
    }

    private void advance() {
        Slot arrived = spare;
        spare = present;
        present = arrived;
        shiftsDone++;
    }

    @Override
    public void close() {
        kernel.close();
        present.release().run();
        spare.release().run();
        arena.close();
        ring.close();
    }
}
