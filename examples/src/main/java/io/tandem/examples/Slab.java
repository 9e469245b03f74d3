package io.tandem.examples;

import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Session;
import io.tandem.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;

/**
 * One rank's planes of a cube of complex numbers, indexed by plane, row and column. The planes are dealt in nearly equal
 * runs, so a rank has none if there are more ranks than planes.
 */
final class Slab implements AutoCloseable {
    private final int edge;
    private final int ranks;
    private final int rank;
    private final MemorySegment memory;
    private final Span span;
    private final Runnable release;

    /** Takes its memory from the pool, which ranks on one host reach fastest, or from an arena if it does not fit. */
    @SuppressWarnings("MustBeClosedChecker") // Closing the slab closes the arena.
    Slab(Session session, int edge) {
        this.edge = edge;
        ranks = session.size();
        rank = session.rank();
        long bytes = (long) planesOf(rank) * edge * edge * ElementType.DOUBLE_COMPLEX.byteSize();
        Optional<PoolBuffer> lent = session.pool().tryAcquire(bytes);
        if (lent.isPresent()) {
            memory = lent.get().segment();
            span = lent.get().span(ElementType.DOUBLE_COMPLEX);
            release = lent.get()::close;
        } else {
            Arena arena = Arena.ofShared();
            memory = arena.allocate(bytes, Double.BYTES);
            span = Span.of(memory, ElementType.DOUBLE_COMPLEX);
            release = arena::close;
        }
    }

    int edge() {
        return edge;
    }

    int firstPlaneOf(int owner) {
        return (int) ((long) edge * owner / ranks);
    }

    int planesOf(int owner) {
        return firstPlaneOf(owner + 1) - firstPlaneOf(owner);
    }

    int planes() {
        return planesOf(rank);
    }

    Span span() {
        return span;
    }

    /** Returns the position of a number, counting planes from this slab's first. */
    long index(int plane, int row, int column) {
        return ((long) plane * edge + row) * edge + column;
    }

    /** Fills {@code line}, real and imaginary parts in turn, with numbers that lie {@code stride} apart. */
    void read(long first, int stride, double[] line) {
        for (int i = 0; i < line.length; i++) {
            line[i] = memory.getAtIndex(ValueLayout.JAVA_DOUBLE, part(first, stride, i));
        }
    }

    /** The reverse of {@link #read}. */
    void write(long first, int stride, double[] line) {
        for (int i = 0; i < line.length; i++) {
            memory.setAtIndex(ValueLayout.JAVA_DOUBLE, part(first, stride, i), line[i]);
        }
    }

    private static long part(long first, long stride, int i) {
        return 2 * (first + (i >> 1) * stride) + (i & 1);
    }

    @Override
    public void close() {
        release.run();
    }
}
