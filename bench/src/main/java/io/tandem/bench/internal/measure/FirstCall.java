package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import java.util.List;

/** Times a job's first three calls of {@code ialltoallv}. Only a barrier and open's greeting come before. */
final class FirstCall {
    private static final long USUAL_BYTES = 36_000;
    private static final int CALLS = 3;
    private static final double MAX_WARM_UP_SECONDS = 1;

    private FirstCall() {}

    static List<Row> measure(Measurement measurement, long openNs) {
        Communicator world = measurement.world();
        Settings settings = measurement.settings();
        long bytes = settings.sizes().nearest(USUAL_BYTES);
        long bufferBytes = AllToAll.STARTED.bufferBytes(bytes, world.size());
        Buffer.requireRoom(world, settings.memory(), 2 * bufferBytes);
        try (Buffer out = Buffer.allocate(world.session(), settings.memory(), bufferBytes);
                Buffer in = Buffer.allocate(world.session(), settings.memory(), bufferBytes)) {
            Workload exchange = AllToAll.STARTED.at(bytes, world, out.span(), in.span());
            long[] callsNs = firstCallsNs(world, exchange);
            long[] longestAndShortestNs = {openNs, -openNs};
            world.allreduce(Span.of(longestAndShortestNs), Reduction.MAX);

            measurement.begin("steady calls on " + world.size() + " ranks");
            measurement.note("memory", settings.memory().toString());
            measurement.note("bytes", bytes);
            Sampler sampler = new Sampler(world, CALLS);
            sampler.warmUp(List.of(exchange), Math.min(MAX_WARM_UP_SECONDS, settings.warmUpSeconds()));
            double steadyNs = sampler.measure(exchange, settings.seconds()).medianNs();
            return List.of(new Row()
                    .with(Column.RANKS, world.size())
                    .with(Column.OPEN_MS, longestAndShortestNs[0] / 1e6)
                    .with(Column.SHORTEST_OPEN_MS, -longestAndShortestNs[1] / 1e6)
                    .with(Column.CALL_1_MS, callsNs[0] / 1e6)
                    .with(Column.CALL_2_MS, callsNs[1] / 1e6)
                    .with(Column.CALL_3_MS, callsNs[2] / 1e6)
                    .with(Column.STEADY_MS, steadyNs / 1e6)
                    .with(Column.FIRST_OVER_STEADY, callsNs[0] / steadyNs));
        }
    }

    private static long[] firstCallsNs(Communicator world, Workload exchange) {
        long[] callsNs = new long[CALLS];
        for (int call = 0; call < CALLS; call++) {
            exchange.prepare(call);
            callsNs[call] = Sampler.timeNs(exchange);
            // Where ranks share cores, one that verified at once would hold up those still being timed.
            world.barrier();
            exchange.verify(call);
        }
        world.allreduce(Span.of(callsNs), Reduction.MAX);
        return callsNs;
    }
}
