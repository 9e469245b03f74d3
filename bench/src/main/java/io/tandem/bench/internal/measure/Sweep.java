package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import java.util.ArrayList;
import java.util.List;

/** Measures one operation over a range of sizes, a row for each. */
final class Sweep {
    private Sweep() {}

    static List<Row> overAll(Measurement measurement, Operation operation) {
        return run(measurement, measurement.world(), operation, checkedSizes(measurement, operation));
    }

    /** Uses the first rank and the last, which are on different hosts if the job fills several in turn. */
    static List<Row> betweenEnds(Measurement measurement, Operation operation) {
        Communicator world = measurement.world();
        List<Long> sizes = checkedSizes(measurement, operation);
        boolean isEnd = world.rank() == 0 || world.rank() == world.size() - 1;
        try (Communicator ends = world.split(isEnd ? 0 : 1, 0)) {
            List<Row> rows = isEnd ? run(measurement, ends, operation, sizes) : List.of();
            world.barrier();
            return rows;
        }
    }

    private static List<Long> checkedSizes(Measurement measurement, Operation operation) {
        Settings settings = measurement.settings();
        List<Long> sizes = settings.sizes().sweep(operation.unitBytes(), operation.usualMaxBytes());
        Buffer.requireRoom(
                measurement.world(), settings.memory(), 2 * bufferBytes(operation, sizes, measurement.world()));
        return sizes;
    }

    private static long bufferBytes(Operation operation, List<Long> sizes, Communicator ranks) {
        return sizes.stream()
                .mapToLong(bytes -> operation.bufferBytes(bytes, ranks.size()))
                .max()
                .orElseThrow();
    }

    private static List<Row> run(Measurement measurement, Communicator ranks, Operation operation, List<Long> sizes) {
        Settings settings = measurement.settings();
        long bufferBytes = bufferBytes(operation, sizes, ranks);
        try (Buffer out = Buffer.allocate(ranks.session(), settings.memory(), bufferBytes);
                Buffer in = Buffer.allocate(ranks.session(), settings.memory(), bufferBytes)) {
            List<Workload> workloads = sizes.stream()
                    .map(bytes -> operation.at(bytes, ranks, out.span(), in.span()))
                    .toList();
            Sampler sampler = new Sampler(ranks, 0);
            measurement.begin("warming up");
            measurement.note("memory", settings.memory().toString());
            measurement.note("jit", sampler.warmUp(workloads, settings.warmUpSeconds()) ? "quiet" : "busy");
            List<Row> rows = new ArrayList<>();
            for (int i = 0; i < sizes.size(); i++) {
                long bytes = sizes.get(i);
                measurement.begin(bytes + " bytes, size " + (i + 1) + " of " + sizes.size());
                Samples samples = sampler.measure(workloads.get(i), settings.seconds());
                Row row = new Row().with(Column.BYTES, bytes);
                operation.report(row, samples, bytes, ranks.size());
                rows.add(row.with(Column.SAMPLES, samples.count()));
            }
            return rows;
        }
    }
}
