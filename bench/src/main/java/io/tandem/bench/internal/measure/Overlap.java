package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.bench.internal.Memory;
import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.Sizes;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import io.tandem.cannon.Field;
import io.tandem.cannon.internal.experiment.StepExperiment;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Times Cannon's step and its two parts, under the session's policy. Overlap shows best when the parts are equally long,
 * so the step is first fitted to the link: the shifted square grows until it takes long enough to time, and then the
 * multiply is widened until it takes as long.
 */
final class Overlap {
    private static final long LEAST_BYTES = Sizes.MIB;
    private static final long MOST_BYTES = 64 * Sizes.MIB;
    private static final double SHIFT_NS = 150e6;
    private static final long FIRST_COLUMNS = 96;

    /** Bounds each of the two blocks that stay, where a very slow link would ask for more. */
    private static final long MAX_STAYING_BYTES = 256 * Sizes.MIB;

    private static final int MAX_FITTINGS = 5;
    private static final int FITTING_REPEATS = 3;
    private static final double CLOSE_ENOUGH = 0.07;

    private final Measurement measurement;
    private final Communicator world;
    private final Settings settings;

    Overlap(Measurement measurement) {
        this.measurement = measurement;
        world = measurement.world();
        settings = measurement.settings();
    }

    List<Row> measure() {
        long mostBytes = settings.sizes().nearest(MOST_BYTES);
        Buffer.requireRoom(world, Memory.DIRECT, 2 * mostBytes);
        Long columns = settings.columns();
        return List.of(compare(columns == null ? fit(mostBytes) : new Size(sideOf(mostBytes), columns)));
    }

    private Size fit(long mostBytes) {
        measurement.begin("sizing the shift");
        long side = sideOf(settings.sizes().nearest(LEAST_BYTES));
        double shiftNs = shiftNs(side);
        while (shiftNs < SHIFT_NS / 1.5 && side < sideOf(mostBytes)) {
            // In small steps, since a link may let a short burst through faster than it can go on.
            side = Math.min(sideOf(mostBytes), (long) Math.ceil(side * Math.min(2, Math.sqrt(SHIFT_NS / shiftNs))));
            shiftNs = shiftNs(side);
        }
        measurement.begin("sizing the multiply");
        long maxColumns = MAX_STAYING_BYTES / Double.BYTES / side;
        long columns = FIRST_COLUMNS;
        for (int fitting = 0; fitting < MAX_FITTINGS; fitting++) {
            // The shift is timed anew, since it speeds up as the JIT gets to it.
            List<Double> ns = time(
                    new Size(side, columns), List.of(StepExperiment::shift, StepExperiment::multiply), FITTING_REPEATS);
            double shortfall = ns.get(0) / ns.get(1);
            long better = Math.clamp(Math.round(columns * shortfall), 1, maxColumns);
            if (Math.abs(shortfall - 1) < CLOSE_ENOUGH || better == columns) {
                break;
            }
            columns = better;
        }
        return new Size(side, columns);
    }

    private double shiftNs(long side) {
        return time(new Size(side, 1), List.of(StepExperiment::shift), FITTING_REPEATS)
                .getFirst();
    }

    private Row compare(Size size) {
        // A pinned policy goes on to name its core.
        String policy = world.session().progressPolicy().toString().replaceFirst(" .*", "");
        measurement.begin("under " + policy);
        measurement.note("threads", settings.threads());
        measurement.note("bytes", size.side * size.side * Double.BYTES);
        measurement.note("columns", size.columns);
        List<Double> ns = time(
                size,
                List.of(
                        StepExperiment::shift,
                        StepExperiment::multiply,
                        StepExperiment::both,
                        StepExperiment::bothUnattended),
                settings.repeats());
        return row(policy, ns.get(0), ns.get(1), ns.get(2), ns.get(3));
    }

    static Row row(String policy, double shiftNs, double multiplyNs, double bothNs, double unattendedNs) {
        double longerNs = Math.max(shiftNs, multiplyNs);
        return new Row()
                .with(Column.POLICY, policy)
                .with(Column.SHIFT_MS, shiftNs / 1e6)
                .with(Column.MULTIPLY_MS, multiplyNs / 1e6)
                .with(Column.BOTH_MS, bothNs / 1e6)
                .with(Column.RATIO, bothNs / longerNs)
                .with(Column.UNATTENDED_MS, unattendedNs / 1e6)
                .with(Column.UNATTENDED_RATIO, unattendedNs / longerNs);
    }

    /** Returns each part's median. They take turns, so that drift touches all alike, and their first turn warms up. */
    private List<Double> time(Size size, List<Consumer<StepExperiment>> parts, int repeats) {
        List<Samples> samples =
                Stream.generate(Samples::new).limit(parts.size()).toList();
        try (StepExperiment step =
                new StepExperiment(world, size.side, size.side, size.columns, Field.REAL, settings.threads())) {
            for (int turn = 0; turn <= repeats; turn++) {
                for (int i = 0; i < parts.size(); i++) {
                    Consumer<StepExperiment> part = parts.get(i);
                    long ns = Samples.slowestNs(world, () -> part.accept(step));
                    step.verify();
                    if (turn > 0) {
                        samples.get(i).add(ns);
                    }
                }
            }
        }
        return samples.stream().map(Samples::medianNs).toList();
    }

    private static long sideOf(long bytes) {
        return Math.max(1, (long) Math.sqrt((double) bytes / Double.BYTES));
    }

    /** A square of {@code side} moves, and is multiplied with a block of {@code side} x {@code columns}. */
    private record Size(long side, long columns) {}
}
