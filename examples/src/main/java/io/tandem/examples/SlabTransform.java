package io.tandem.examples;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Exchange;
import io.tandem.Layout;
import io.tandem.Plan;
import io.tandem.Span;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * A 3-D Fourier transform from one distributed cube into another, whose planes are the first one's rows. It spoils the
 * source.
 *
 * <p>Lines across the rows are transformed before the transpose, and lines across the planes after it. A row itself
 * lies whole in one block, so those transforms are kept for the time in which the other blocks travel.
 */
final class SlabTransform {
    enum Direction {
        FORWARD,
        INVERSE
    }

    enum Mode {
        /** Works on each block as it lands. */
        STREAMING,
        /** Waits for all blocks first. */
        BLOCKING
    }

    private final Slab source;
    private final Slab target;
    private final Direction direction;
    private final int ranks;
    private final Plan<Exchange> transpose;
    private final DoubleFFT_1D fft;
    private final double[] line;

    SlabTransform(Communicator world, Slab source, Slab target, Direction direction) {
        this.source = source;
        this.target = target;
        this.direction = direction;
        ranks = world.size();
        fft = new DoubleFFT_1D(source.edge());
        line = new double[2 * source.edge()];
        Span[] outgoing = new Span[ranks];
        Span[] incoming = new Span[ranks];
        for (int peer = 0; peer < ranks; peer++) {
            boolean empty = source.planes() == 0 || source.planesOf(peer) == 0;
            outgoing[peer] = empty ? Span.EMPTY : blockFor(peer);
            incoming[peer] = empty ? Span.EMPTY : blockFrom(peer);
        }
        transpose = world.plan().ialltoallv(Blocks.of(outgoing), Blocks.of(incoming));
    }

    /** Transforms the cube, and returns the nanoseconds that this rank spent waiting for the transpose. */
    long run(Mode mode) {
        transformAcrossRows(source);
        long waitedNs = 0;
        long sinceNs = System.nanoTime();
        if (mode == Mode.STREAMING) {
            for (int peer : transpose.start().arrivals()) {
                waitedNs += System.nanoTime() - sinceNs;
                transformRowsFrom(peer);
                sinceNs = System.nanoTime();
            }
            waitedNs += System.nanoTime() - sinceNs;
        } else {
            transpose.run();
            waitedNs = System.nanoTime() - sinceNs;
            for (int peer = 0; peer < ranks; peer++) {
                transformRowsFrom(peer);
            }
        }
        transformAcrossRows(target);
        return waitedNs;
    }

    /** From each of this rank's planes, the rows that become the peer's planes. */
    private Span blockFor(int peer) {
        long edge = source.edge();
        return source.span()
                .slice(source.index(0, source.firstPlaneOf(peer), 0), 1)
                .strided(source.planes(), source.planesOf(peer) * edge, edge * edge);
    }

    /** Each of the peer's planes becomes the same row of all of this rank's. */
    private Span blockFrom(int peer) {
        Layout row = Layout.of(ElementType.DOUBLE_COMPLEX).repeat(target.edge());
        Layout rowOfEveryPlane = row.strided(target.planes(), 1, target.edge()).resized(0, row.extent());
        return target.span()
                .slice(target.index(0, target.firstPlaneOf(peer), 0), 1)
                .as(rowOfEveryPlane, target.planesOf(peer));
    }

    private void transformAcrossRows(Slab slab) {
        for (int plane = 0; plane < slab.planes(); plane++) {
            for (int column = 0; column < slab.edge(); column++) {
                transformLine(slab, slab.index(plane, 0, column), slab.edge());
            }
        }
    }

    private void transformRowsFrom(int peer) {
        for (int plane = 0; plane < target.planes(); plane++) {
            for (int row = target.firstPlaneOf(peer); row < target.firstPlaneOf(peer + 1); row++) {
                transformLine(target, target.index(plane, row, 0), 1);
            }
        }
    }

    private void transformLine(Slab slab, long first, int stride) {
        slab.read(first, stride, line);
        switch (direction) {
            case FORWARD -> fft.complexForward(line);
            case INVERSE -> fft.complexInverse(line, true);
        }
        slab.write(first, stride, line);
    }
}
