package io.tandem.cannon;

import io.tandem.cannon.internal.file.Share;
import io.tandem.cannon.internal.group.HostMemory;
import io.tandem.cannon.internal.group.Together;
import io.tandem.cannon.internal.kernel.Block;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A matrix or tensor that is spread over a {@link Torus}, off the heap. Rows and columns are those of its {@link Shape},
 * and are numbered over the whole tensor. A rank can reach only its own block: {@link #ownRows} x {@link #ownColumns}.
 */
public final class Tensor implements AutoCloseable {
    private static final int CACHE_LINE_BYTES = 64;

    /** Gives one part of the number at a position. */
    @FunctionalInterface
    public interface Values {
        double at(long row, long column);
    }

    private final Torus torus;
    private final Arena arena;
    private final Share share;

    private Tensor(Torus torus, Arena arena, Share share) {
        this.torus = torus;
        this.arena = arena;
        this.share = share;
    }

    /** Makes a tensor of zeros in double precision. Collective. */
    public static Tensor zeros(Torus torus, Shape shape, Field field) {
        return zeros(torus, shape, field, Precision.DOUBLE);
    }

    /**
     * Makes a tensor of zeros. Collective.
     *
     * @throws CannonException if a host has too little memory
     */
    @SuppressWarnings("MustBeClosedChecker") // The tensor closes its arena.
    public static Tensor zeros(Torus torus, Shape shape, Field field, Precision precision) {
        String subject = "a tensor of " + shape;
        HostMemory.require(torus.all(), torus.host(), ownBytes(torus, shape, field, precision), subject);
        io.tandem.Range rows = torus.ownRows(shape);
        io.tandem.Range columns = torus.ownColumns(shape);
        Arena arena = Arena.ofShared();
        try {
            MemorySegment memory = Together.onEveryRank(
                    torus.all(),
                    () -> allocate(arena, Block.byteSize(field, precision, rows.length(), columns.length()), subject));
            Block block = Block.dense(memory, field, precision, rows.length(), columns.length());
            return new Tensor(torus, arena, new Share(shape, rows, columns, block));
        } catch (RuntimeException e) {
            arena.close();
            throw e;
        }
    }

    private static MemorySegment allocate(Arena arena, long bytes, String subject) {
        try {
            return arena.allocate(bytes, CACHE_LINE_BYTES);
        } catch (OutOfMemoryError e) {
            throw HostMemory.refused(bytes, subject, e);
        }
    }

    /** Returns the size of this rank's block, as a double because it may be beyond a long. */
    static double ownBytes(Torus torus, Shape shape, Field field, Precision precision) {
        return (double) torus.ownRows(shape).length()
                * torus.ownColumns(shape).length()
                * field.width()
                * precision.bytes();
    }

    public Torus torus() {
        return torus;
    }

    public Shape shape() {
        return share.shape();
    }

    public Field field() {
        return block().field();
    }

    public Precision precision() {
        return block().precision();
    }

    /** Returns the rows of this rank's block. */
    public Range ownRows() {
        return new Range(share.rows().start(), share.rows().end());
    }

    /** Returns the columns of this rank's block. */
    public Range ownColumns() {
        return new Range(share.columns().start(), share.columns().end());
    }

    /** Returns this rank's block itself: row after row in its precision, each real part before its imaginary part. */
    public MemorySegment ownMemory() {
        return block().memory();
    }

    /** Returns the real part of a number in this rank's block. */
    public double real(long row, long column) {
        return get(row, column, 0);
    }

    /** Returns the imaginary part of a number in this rank's block, which is 0 in a real tensor. */
    public double imaginary(long row, long column) {
        return get(row, column, 1);
    }

    /** Sets every number of this rank's block to a real value. */
    public void fill(Values real) {
        fillPart(0, real);
        if (field() == Field.COMPLEX) {
            fillPart(1, (_, _) -> 0);
        }
    }

    /** Sets every number of this rank's block of a complex tensor. */
    public void fill(Values real, Values imaginary) {
        if (field() == Field.REAL) {
            throw new IllegalStateException("A real tensor has no imaginary parts");
        }
        fillPart(0, real);
        fillPart(1, imaginary);
    }

    private void fillPart(int part, Values values) {
        Block block = block();
        if (block.isEmpty()) {
            return;
        }
        for (long i = 0; i < block.rows(); i++) {
            for (long j = 0; j < block.columns(); j++) {
                block.set(
                        i,
                        j,
                        part,
                        values.at(share.rows().start() + i, share.columns().start() + j));
            }
        }
    }

    private double get(long row, long column, int part) {
        if (!share.holds(row, column)) {
            throw new IndexOutOfBoundsException("Row " + row + ", column " + column
                    + " is outside this rank's block of rows " + ownRows() + " and columns " + ownColumns());
        }
        return share.get(row, column, part);
    }

    Share share() {
        return share;
    }

    Block block() {
        return share.block();
    }

    /** Frees this rank's block. Closing twice does nothing. */
    @Override
    public void close() {
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }
}
