package io.tandem.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.ProgressPolicy;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.Target;
import io.tandem.Transport;
import io.tandem.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * One job lasts throughout, and short ones over each kind of link come and go beside it. Work stops after each tenth of
 * the time, for a measurement. The least of the last three is compared with the most of three after the warm-up.
 */
@Tag("long")
@EnabledOnOs(OS.LINUX)
class SoakTest {
    private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("soak.seconds", 600));
    private static final Duration GRACE = Duration.ofMinutes(2);
    private static final int PHASES = 10;
    private static final int RANKS = 2;
    private static final int THREADS = 8;
    private static final int LONGEST_MESSAGE = 128 * 1024;
    private static final long MEBIBYTE = 1024 * 1024;

    private final AtomicLong rounds = new AtomicLong();
    private final AtomicLong shortJobs = new AtomicLong();

    static List<ProgressPolicy> policies() {
        return List.of(ProgressPolicy.caller(), ProgressPolicy.async(), ProgressPolicy.dedicated());
    }

    @ParameterizedTest
    @MethodSource("policies")
    @Timeout(value = 1, unit = TimeUnit.DAYS) // The real deadline depends on the length.
    void memoryThreadsAndDescriptorsStayFlat(ProgressPolicy policy) {
        List<Usage> usages = new ArrayList<>();
        assertTimeoutPreemptively(
                LENGTH.plus(GRACE),
                () -> Tandem.builder()
                        .progress(policy)
                        .transport(Transport.SHM)
                        .runLocal(RANKS, session -> soak(session, usages)));

        System.out.println(policy + ": " + rounds + " rounds and " + shortJobs + " short jobs");
        usages.forEach(System.out::println);
        assertThat(growth(usages, Usage::heapBytes)).as("growth of the heap").isLessThan(4 * MEBIBYTE);
        assertThat(growth(usages, Usage::mallocBytes))
                .as("growth of native memory")
                .isLessThan(16 * MEBIBYTE);
        assertThat(growth(usages, Usage::mappedFiles)).as("more mappings").isNotPositive();
        assertThat(growth(usages, Usage::threads)).as("more threads").isNotPositive();
        assertThat(growth(usages, Usage::descriptors)).as("more descriptors").isNotPositive();
    }

    private void soak(Session session, List<Usage> usages) throws Exception {
        for (int phase = 0; phase < PHASES; phase++) {
            long endNs = System.nanoTime() + LENGTH.toNanos() / PHASES;
            List<Runnable> tasks = workers(session, endNs);
            if (session.rank() == 0) {
                tasks.add(() -> runShortJobs(session.progressPolicy(), endNs));
            }
            runAll(tasks);
            assertThat(session.pool().statistics().lentBuffers()).isZero();
            session.world().barrier();
            if (session.rank() == 0) {
                usages.add(Usage.now());
            }
            session.world().barrier();
        }
    }

    private void runShortJobs(ProgressPolicy policy, long endNs) {
        do {
            Transport transport = new Dice(shortJobs.getAndIncrement()).pick(List.of(Transport.values()));
            Tandem.builder()
                    .progress(policy)
                    .transport(transport)
                    .runLocal(RANKS, session -> runAll(workers(session, System.nanoTime())));
        } while (System.nanoTime() - endNs < 0);
    }

    private List<Runnable> workers(Session session, long endNs) {
        List<Runnable> workers = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
            Communicator own = session.world().duplicate();
            workers.add(() -> work(own, endNs));
        }
        return workers;
    }

    /** Does one round at least. Rank 0 says what each is like, and whether it is the last. */
    private void work(Communicator own, long endNs) {
        try (own) {
            long[] seedAndLast = new long[2];
            while (seedAndLast[1] == 0) {
                if (own.rank() == 0) {
                    seedAndLast[0] = rounds.getAndIncrement();
                    seedAndLast[1] = System.nanoTime() - endNs < 0 ? 0 : 1;
                }
                own.broadcast(Span.of(seedAndLast), 0);
                Dice dice = new Dice(seedAndLast[0]);
                try (Communicator communicator = own.duplicate()) {
                    exchange(communicator, dice);
                    sum(communicator, dice);
                    put(communicator, dice);
                }
            }
        }
    }

    private static void exchange(Communicator communicator, Dice dice) {
        long[] sent = dice.longs(count(dice));
        long[] received = new long[sent.length];
        int peer = 1 - communicator.rank();
        int tag = dice.below(Integer.MAX_VALUE);
        try (PoolBuffer buffer = communicator.session().pool().acquire((long) sent.length * Long.BYTES)) {
            Span landing = dice.oneIn(2) ? buffer.span(ElementType.LONG) : Span.of(new long[sent.length]);
            Request send = communicator.isend(Span.of(sent), peer, tag);
            Request receive = communicator.irecv(landing, Communicator.ANY_SOURCE, tag);
            Request.awaitAll(send, receive);
            landing.copyTo(Span.of(received));
        }
        assertThat(Arrays.mismatch(received, sent)).isNegative();
    }

    private static void sum(Communicator communicator, Dice dice) {
        long[] values = dice.longs(count(dice));
        long[] sums = new long[values.length];
        communicator
                .start()
                .allreduce(Span.of(values), Span.of(sums), Reduction.SUM)
                .toFuture()
                .join();
        Arrays.setAll(values, i -> RANKS * values[i]);
        assertThat(Arrays.mismatch(sums, values)).isNegative();
    }

    private static void put(Communicator communicator, Dice dice) {
        long[] values = dice.longs(count(dice));
        long[] landed = new long[values.length];
        try (Window window = dice.oneIn(2)
                ? communicator.allocateWindow(ElementType.LONG, values.length)
                : communicator.createWindow(Span.of(new long[values.length]))) {
            window.fence();
            window.put(Span.of(values), Target.at(1 - communicator.rank(), 0));
            window.fence();
            window.memory().copyTo(Span.of(landed));
        }
        assertThat(Arrays.mismatch(landed, values)).isNegative();
    }

    /** As many short messages as long ones. */
    private static int count(Dice dice) {
        return dice.between(1, LONGEST_MESSAGE >> dice.below(18));
    }

    /** Throws the first failure without waiting for the other threads, which the failing rank then releases. */
    private static void runAll(List<Runnable> tasks) throws InterruptedException, ExecutionException {
        ExecutorService threads =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().factory());
        CompletionService<Void> ends = new ExecutorCompletionService<>(threads);
        for (Runnable task : tasks) {
            var _ = ends.submit(task, null);
        }
        for (int i = 0; i < tasks.size(); i++) {
            ends.take().get();
        }
        threads.close();
    }

    private static long growth(List<Usage> usages, ToLongFunction<Usage> measure) {
        long early = usages.subList(2, 5).stream().mapToLong(measure).max().orElseThrow();
        return usages.subList(PHASES - 3, PHASES).stream()
                        .mapToLong(measure)
                        .min()
                        .orElseThrow()
                - early;
    }
}
