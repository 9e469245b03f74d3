package io.tandem.examples;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Span;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jtransforms.fft.DoubleFFT_3D;
import org.visnow.jlargearrays.ConcurrencyUtils;

/** The noise that {@link Fft} transforms, and the serial transform that it is checked against. */
final class Signal {
    /** The serial transform holds the whole cube in one array. */
    static final int MAX_EDGE = 1000;

    private Signal() {}

    /** Writes this rank's planes of the signal. */
    static void fill(Communicator world, Slab slab) {
        for (int plane = 0; plane < slab.planes(); plane++) {
            for (int y = 0; y < slab.edge(); y++) {
                int x = slab.firstPlaneOf(world.rank()) + plane;
                slab.write(slab.index(plane, y, 0), 1, row(slab.edge(), x, y));
            }
        }
    }

    /** Collective: rank 0 transforms the whole signal alone, planes and rows swapped, and deals the planes. */
    static void fillWithSpectrum(Communicator world, Slab slab) {
        Blocks planes = Blocks.EMPTY;
        if (world.rank() == 0) {
            long[] counts = new long[world.size()];
            Arrays.setAll(counts, rank -> slab.index(slab.planesOf(rank), 0, 0));
            planes = Blocks.of(Span.of(serialSpectrum(slab.edge())).as(ElementType.DOUBLE_COMPLEX), counts);
        }
        world.scatterv(planes, slab.span(), 0);
    }

    /** Collective: returns the greatest difference between two cubes, relative to the expected one's greatest value. */
    static double error(Communicator world, Slab actual, Slab expected) {
        double[] got = new double[2 * actual.edge()];
        double[] wanted = new double[got.length];
        double difference = 0;
        double magnitude = 0;
        for (long first = 0; first < actual.span().count(); first += actual.edge()) {
            actual.read(first, 1, got);
            expected.read(first, 1, wanted);
            for (int i = 0; i < got.length; i++) {
                difference = Math.max(difference, Math.abs(got[i] - wanted[i]));
                magnitude = Math.max(magnitude, Math.abs(wanted[i]));
            }
        }
        return world.allreduce(difference, Reduction.MAX) / world.allreduce(magnitude, Reduction.MAX);
    }

    private static double[] serialSpectrum(int edge) {
        double[] cube = new double[2 * edge * edge * edge];
        for (int y = 0; y < edge; y++) {
            for (int x = 0; x < edge; x++) {
                System.arraycopy(row(edge, x, y), 0, cube, 2 * edge * (y * edge + x), 2 * edge);
            }
        }
        // JTransforms refuses a cube of one number, which is its own transform.
        if (edge > 1) {
            ConcurrencyUtils.setNumberOfThreads(1);
            new DoubleFFT_3D(edge, edge, edge).complexForward(cube);
        }
        return cube;
    }

    private static double[] row(int edge, int x, int y) {
        return new SplittableRandom((long) x * edge + y)
                .doubles(2L * edge, -1, 1)
                .toArray();
    }
}
