package io.tandem.it.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What the ranks of these tests run. The first argument picks the program. */
public final class Ranks {
    static final int EXCHANGED_BYTES = 8 << 20;
    static final int LINES = 2_000;

    private Ranks() {}

    public static void main(String[] arguments) throws Exception {
        List<String> rest = Arrays.asList(arguments).subList(1, arguments.length);
        try (Session session = Tandem.open()) {
            switch (arguments[0]) {
                case "sum" -> sum(session);
                case "links" -> links(session);
                case "echo" -> echo(session, rest);
                case "flood" -> flood(Path.of(rest.getFirst()));
                case "hold" -> hold(session, Path.of(rest.getFirst()));
                case "compute" -> compute(session);
                case "stream" -> stream(session);
                case "close-at" -> {
                    announce(session);
                    awaitFile(Path.of(rest.getFirst()));
                }
                case "swap" -> {
                    announce(session);
                    Span data = Span.of(new byte[EXCHANGED_BYTES]);
                    while (true) {
                        session.world().sendrecvInPlace(data, 1 - session.rank(), 0, 1 - session.rank(), 0);
                    }
                }
                case "survive" -> survive(session);
                case "outlast" -> outlast(session, Path.of(rest.getFirst()));
                default -> throw new IllegalArgumentException(arguments[0]);
            }
        }
    }

    static String line(int rank, int number) {
        return rank + ":" + number + ":" + "x".repeat(number % 7 * 300);
    }

    static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(UTF_8));
    }

    private static void sum(Session session) {
        long[] sum = {session.rank()};
        session.world().allreduce(Span.of(sum), Reduction.SUM);
        System.out.println(session.rank() + " " + session.host() + " " + sum[0]);
    }

    /** For ranks 0 and 1 on one host and rank 2 on another: how much of each message crossed a network. */
    private static void links(Session session) throws IOException {
        byte[] message = new byte[EXCHANGED_BYTES];
        for (int peer = 1; peer <= 2; peer++) {
            session.world().barrier();
            if (session.rank() == 0) {
                long before = bytesSent();
                session.world().ssend(Span.of(message), peer, 0);
                session.world().recv(Span.of(new byte[0]), peer, 0);
                System.out.println("to " + peer + " over tcp: " + (bytesSent() - before >= EXCHANGED_BYTES));
            } else if (session.rank() == peer) {
                session.world().recv(Span.of(message), 0, 0);
                session.world().send(Span.of(new byte[0]), 0, 0);
            }
        }
        int neighbours = session.world().splitByHost().size();
        System.out.println(session.rank() + " on " + session.host() + " among " + neighbours);
        System.out.println("ssh " + System.getenv("SSH_CONNECTION"));
    }

    private static long bytesSent() throws IOException {
        return Files.readAllLines(Path.of("/proc/net/dev")).stream()
                .filter(line -> line.contains(":"))
                .mapToLong(line -> Long.parseLong(line.split(":", 2)[1].strip().split(" +", -1)[8]))
                .sum();
    }

    private static void echo(Session session, List<String> arguments) throws IOException {
        System.out.println("arguments " + arguments.stream().map(Ranks::hex).toList());
        System.out.println("variable " + hex(System.getenv("AWKWARD")));
        Files.write(Path.of("input-" + session.rank()), System.in.readAllBytes());
    }

    private static void flood(Path done) throws IOException {
        byte[] line = ("x".repeat(1023) + "\n").getBytes(UTF_8);
        for (int i = 0; i < 48 << 10; i++) {
            System.out.write(line);
        }
        Files.createFile(done);
    }

    /** Rank 1 does what the test writes into {@code order}, while the others wait for it. */
    private static void hold(Session session, Path order) throws IOException {
        announce(session);
        if (session.rank() == 1) {
            switch (awaitFile(order)) {
                case "throw" -> throw new ArithmeticException("the real cause");
                case "abort" -> printAndAbort(session);
                case "exhaust" -> exhaustMemory();
                default -> {}
            }
        }
        sum(session);
    }

    private static void printAndAbort(Session session) {
        for (int number = 0; number < LINES; number++) {
            String line = line(session.rank(), number);
            System.out.print(line.substring(0, line.length() / 2));
            System.out.flush();
            System.out.println(line.substring(line.length() / 2));
        }
        session.abort(42);
    }

    @SuppressWarnings("ModifiedButNotUsed")
    private static void exhaustMemory() {
        List<long[]> hoard = new ArrayList<>();
        while (true) {
            hoard.add(new long[1 << 16]);
        }
    }

    /** Makes no call that could tell it of a failure. */
    private static void compute(Session session) {
        announce(session);
        while (true) {
            LockSupport.park();
        }
    }

    /** Behaves as a service does, which outlives its job. */
    private static void survive(Session session) {
        try {
            announce(session);
            session.world().recv(Span.of(new byte[1]), session.rank() == 1 ? 2 : 1, 0);
        } catch (TandemException e) {
            System.out.println("survived " + e.reason() + ": " + e.getMessage());
        }
    }

    /** All but rank 0 go on working once {@code signal} exists. */
    private static void outlast(Session session, Path signal) throws IOException {
        if (session.rank() > 0) {
            awaitFile(signal);
            int[] value = {session.rank()};
            int peer = 3 - session.rank();
            session.world().sendrecvInPlace(Span.of(value), peer, 0, peer, 0);
            System.out.println("received " + value[0]);
        } else {
            closeEarly(session);
        }
    }

    /** Ranks 1 and 2 keep data in flight both ways until the job fails. */
    private static void stream(Session session) {
        announce(session);
        if (session.rank() == 0) {
            closeEarly(session);
            return;
        }
        int peer = 3 - session.rank();
        Span data = Span.of(new byte[EXCHANGED_BYTES]);
        try {
            while (true) {
                session.world().sendrecvInPlace(data, peer, 0, peer, 0);
            }
        } catch (TandemException e) {
            System.out.println("survived " + e.reason() + ": " + e.getMessage());
        }
    }

    private static void closeEarly(Session session) {
        session.close();
        System.out.println("closed");
    }

    private static void announce(Session session) {
        session.world().barrier();
        System.out.println("rank " + session.rank() + " is process "
                + ProcessHandle.current().pid());
    }

    private static String awaitFile(Path file) throws IOException {
        while (file.toFile().length() == 0) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        return Files.readString(file);
    }
}
