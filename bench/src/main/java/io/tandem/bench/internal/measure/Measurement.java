package io.tandem.bench.internal.measure;

import com.google.gson.JsonObject;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.bench.internal.Benchmark;
import io.tandem.bench.internal.Refusal;
import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.result.Result;
import io.tandem.bench.internal.result.Row;
import java.util.List;
import java.util.function.Consumer;

/** One rank's part in one benchmark: what the benchmark is given, and where it notes its setup. */
public final class Measurement {
    private final Session session;
    private final Settings settings;
    private final Consumer<String> progress;
    private final JsonObject setup = new JsonObject();

    /** Tells {@code progress} what it is doing, between timings. */
    public Measurement(Session session, Settings settings, Consumer<String> progress) {
        this.session = session;
        this.settings = settings;
        this.progress = progress;
    }

    /**
     * Runs the benchmark. Collective, and only rank 0's result is whole.
     *
     * @param openNs how long this rank's session took to open
     * @throws Refusal on all ranks, if the job or its hosts do not suit the benchmark
     * @throws IllegalStateException on a rank that finds wrong data
     */
    public Result run(long openNs) {
        Benchmark benchmark = settings.benchmark();
        if (session.size() < 2 && benchmark != Benchmark.CANNON) {
            throw new Refusal(benchmark + " needs at least 2 ranks, and this job has 1; add -n 2");
        }
        note("ranks", session.size());
        note("transport", System.getenv().getOrDefault("TANDEM_TRANSPORT", "auto"));
        note("progress", session.progressPolicy().toString());
        List<Row> rows = switch (benchmark) {
            case LATENCY -> Sweep.betweenEnds(this, new PingPong());
            case BANDWIDTH -> Sweep.betweenEnds(this, Streaming.BANDWIDTH);
            case MESSAGE_RATE -> Sweep.overAll(this, Streaming.MESSAGE_RATE);
            case ALLTOALL -> Sweep.overAll(this, AllToAll.EVEN);
            case ALLTOALLV -> Sweep.overAll(this, AllToAll.UNEVEN);
            case ALLREDUCE -> Sweep.overAll(this, new AllReduce());
            case BCAST -> Sweep.overAll(this, new Broadcast());
            case CANNON -> CannonProducts.measure(this);
            case OVERLAP -> new Overlap(this).measure();
            case FIRST_CALL -> FirstCall.measure(this, openNs);
            case SEND_ONCE -> new SendOnce(this).measure();
        };
        note("hosts", countHosts());
        note("java", Runtime.version().toString());
        return new Result(benchmark, setup, rows);
    }

    Communicator world() {
        return session.world();
    }

    Settings settings() {
        return settings;
    }

    void begin(String stage) {
        progress.accept(stage);
    }

    void note(String key, String value) {
        setup.addProperty(key, value);
    }

    void note(String key, Number value) {
        setup.addProperty(key, value);
    }

    private int countHosts() {
        try (Communicator host = world().splitByHost()) {
            int[] firstOnTheirHost = {host.rank() == 0 ? 1 : 0};
            world().allreduce(Span.of(firstOnTheirHost), Reduction.SUM);
            return firstOnTheirHost[0];
        }
    }
}
