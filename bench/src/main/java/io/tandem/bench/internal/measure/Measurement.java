package io.tandem.bench.internal.measure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One rank's part in one benchmark: what the benchmark is given, and where it notes its setup. */
public final class Measurement {
    private static final int LONGEST_NAME = 256;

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
        note(Result.HOST_NAMES, differentAmongRanks(session.host()));
        note(Result.PROCESSOR, differentAmongRanks(processor()));
        note(Result.LINK, linksOfThisRank());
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

    private String linksOfThisRank() {
        return session.size() == 1
                ? "none"
                : IntStream.range(0, session.size())
                        .filter(peer -> peer != session.rank())
                        .mapToObj(session::linkTo)
                        .distinct()
                        .collect(Collectors.joining(", "));
    }

    /** Collective: lists the ranks' texts, each once. */
    private String differentAmongRanks(String own) {
        byte[] all = new byte[LONGEST_NAME * session.size()];
        world().allgather(Span.of(Arrays.copyOf(own.getBytes(UTF_8), LONGEST_NAME)), Span.of(all));
        return IntStream.range(0, session.size())
                .mapToObj(rank -> new String(all, rank * LONGEST_NAME, LONGEST_NAME, UTF_8).trim())
                .distinct()
                .collect(Collectors.joining(", "));
    }

    /** Linux and Windows name the model. Elsewhere, and on most ARM hosts, only the architecture is known. */
    private static String processor() {
        String known = System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", System.getProperty("os.arch"));
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"), ISO_8859_1)) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(known);
        } catch (IOException | UncheckedIOException _) {
            return known;
        }
    }

    private int countHosts() {
        try (Communicator host = world().splitByHost()) {
            int[] firstOnTheirHost = {host.rank() == 0 ? 1 : 0};
            world().allreduce(Span.of(firstOnTheirHost), Reduction.SUM);
            return firstOnTheirHost[0];
        }
    }
}
