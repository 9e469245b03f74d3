package io.tandem.bench.internal;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The benchmarks, in the order in which {@code all} runs them. */
public enum Benchmark {
    LATENCY("Time one way between the first rank and the last"),
    BANDWIDTH("Bandwidth from the first rank to the last, with many messages in flight"),
    MESSAGE_RATE("Messages a second from the first half of the ranks to the second, in pairs"),
    ALLTOALL("Time of an alltoall, by bytes for each peer"),
    ALLTOALLV("Time of an alltoallv with uneven blocks, by mean bytes for each peer"),
    ALLREDUCE("Time of a sum of longs over all ranks"),
    BCAST("Time of a broadcast"),
    CANNON("Cannon's product of two N x N matrices"),
    OVERLAP("Cannon's step: the shift alone, the multiply alone and both together"),
    FIRST_CALL("Time of open, and of a fresh job's first calls of ialltoallv"),
    SEND_ONCE("The first send of a large buffer from rank 0, against later ones");

    private final String title;

    Benchmark(String title) {
        this.title = title;
    }

    /** Returns the benchmark that users call {@code name}. */
    public static Optional<Benchmark> named(String name) {
        return Stream.of(values())
                .filter(benchmark -> benchmark.toString().equalsIgnoreCase(name))
                .findFirst();
    }

    public String title() {
        return title;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
