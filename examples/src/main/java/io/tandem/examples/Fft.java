package io.tandem.examples;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.examples.SlabTransform.Direction;
import io.tandem.examples.SlabTransform.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A distributed 3-D Fourier transform: {@code Fft [EDGE [REPEATS]]}. It checks itself against a serial transform, and
 * prints how much of the time goes in waiting for the transposes. The algorithm is in {@link SlabTransform}.
 */
public final class Fft {
    private static final double TOLERANCE = 1e-10;

    private Fft() {}

    public static void main(String[] args) {
        int edge = Arguments.number(args, 0, "EDGE", 128, Signal.MAX_EDGE);
        int repeats = Arguments.number(args, 1, "REPEATS", 5, 1_000_000);
        try (Session session = Tandem.open()) {
            List<String> report = run(session, edge, repeats);
            if (session.rank() == 0) {
                report.forEach(System.out::println);
            }
        }
    }

    static List<String> run(Session session, int edge, int repeats) {
        Communicator world = session.world();
        try (Slab signal = new Slab(session, edge);
                Slab spectrum = new Slab(session, edge);
                Slab expected = new Slab(session, edge)) {
            SlabTransform forward = new SlabTransform(world, signal, spectrum, Direction.FORWARD);
            SlabTransform inverse = new SlabTransform(world, spectrum, signal, Direction.INVERSE);
            Signal.fillWithSpectrum(world, expected);
            Signal.fill(world, signal);
            forward.run(Mode.STREAMING);
            double error = checked(Signal.error(world, spectrum, expected));

            List<String> report = new ArrayList<>();
            report.add(String.format(
                    Locale.ROOT,
                    "%d^3 points on %d ranks, within %.1e of the serial transform",
                    edge,
                    world.size(),
                    error));
            for (Mode mode : Mode.values()) {
                report.add(time(world, mode, inverse, forward, repeats));
                checked(Signal.error(world, spectrum, expected));
            }
            return report;
        }
    }

    /** Goes from the spectrum to the signal and back, once to warm up and then against the clock. */
    private static String time(Communicator world, Mode mode, SlabTransform there, SlabTransform back, int repeats) {
        there.run(mode);
        back.run(mode);
        world.barrier();
        long startNs = System.nanoTime();
        long waitedNs = 0;
        for (int i = 0; i < repeats; i++) {
            waitedNs += there.run(mode) + back.run(mode);
        }
        double[] totalNs = {(double) (System.nanoTime() - startNs), (double) waitedNs};
        world.allreduce(Span.of(totalNs), Reduction.SUM);
        return String.format(
                Locale.ROOT,
                "%-9s %9.2f ms a transform, %5.1f%% of it waiting for the exchange",
                mode.name().toLowerCase(Locale.ROOT),
                totalNs[0] / world.size() / (2 * repeats) / 1e6,
                100 * totalNs[1] / totalNs[0]);
    }

    static double checked(double error) {
        if (Double.isNaN(error) || error > TOLERANCE) {
            throw new IllegalStateException("the result differs from the serial transform by " + error);
        }
        return error;
    }
}
