package io.tandem.progress;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.ThreadTraffic;
import io.tandem.internal.session.Settings;
import io.tandem.session.Cue;
import io.tandem.session.Links;
import io.tandem.session.OpenJob;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Service;
import io.tandem.session.Threads;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each policy moves data on the threads that it promises, and the session's report shows it. */
class WhoMovesDataTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @OverEveryLink
    void underDedicatedExactlyOneThreadDoes(Links links) {
        links.under(Policy.DEDICATED).runLocal(2, session -> {
            Threads.inParallel(Thread.ofPlatform(), 3, tag -> exchange(session, tag));
            session.world().barrier();
            assertThat(session.progress()).isFalse();
            assertThat(session.traffic()).singleElement().satisfies(mover -> {
                assertThat(mover.threadName()).isEqualTo("tandem-dedicated");
                assertThat(List.of(mover.bytesSent(), mover.bytesReceived()))
                        .allSatisfy(
                                bytes -> assertThat(bytes).isBetween(3L * Samples.LARGE, 3L * Samples.LARGE + 32_768));
            });
        });
    }

    @OverEveryLink
    void underCallerNoThreadIsStartedAndOnlyCallersDo(Links links) {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        links.under(Policy.CALLER).runLocal(2, session -> {
            assertThat(session.traffic()).isEmpty();
            exchange(session, 0);
            Threads.Started helper = Threads.start(() -> exchange(session, 1));
            helper.join();
            assertThat(session.traffic())
                    .extracting(ThreadTraffic::threadId)
                    .containsExactly(
                            Thread.currentThread().threadId(), helper.thread().threadId());
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !before.contains(thread))
                    .extracting(Thread::getName)
                    .doesNotContain("tandem-async", "tandem-dedicated");
        });
    }

    @OverEveryLink
    void underCallerNothingMovesBetweenCalls(Links links) {
        try (OpenJob job = new OpenJob(links.under(Policy.CALLER), 2)) {
            Request receive = job.world(1).irecv(Span.EMPTY, 0, 0);
            Request send = job.world(0).issend(Span.EMPTY, 1, 0);
            assertFails(Reason.TIMED_OUT, () -> send.await(Threads.MOMENT));
            assertThat(receive.isDone()).isFalse();
            job.finish(send, receive);
        }
    }

    @ParameterizedTest
    @MethodSource("inTheBackground")
    void sixtyFourMebibytesReachAReceiverThatSleeps(Links links, Policy policy) {
        byte[] data = Samples.bytes(64 << 20);
        byte[] received = new byte[data.length];
        Cue sent = new Cue();
        Links.run(
                links.under(policy),
                world -> {
                    world.send(Span.of(data), 1, 0);
                    sent.give();
                },
                world -> {
                    Request receive = world.irecv(Span.of(received), 0, 0);
                    sent.await();
                    Threads.until("the receive is done", receive::isDone);
                    assertThat(world.session().traffic())
                            .anyMatch(mover ->
                                    mover.threadId() != Thread.currentThread().threadId()
                                            && mover.bytesReceived() >= data.length);
                });
        assertThat(Arrays.mismatch(received, data)).isEqualTo(-1);
    }

    @ParameterizedTest
    @MethodSource("inTheBackground")
    void requestsFinishThoughNeitherRankCallsAgain(Links links, Policy policy) {
        try (OpenJob job = new OpenJob(links.under(policy), 2)) {
            List<Request> requests = new ArrayList<>();
            for (int size : new int[] {Samples.LARGE, 8, 8, 8}) {
                requests.add(job.world(1).irecv(Span.of(new byte[size]), 0, 0));
                requests.add(job.world(0).isend(Span.of(new byte[size]), 1, 0));
            }
            Threads.until("all are done", () -> requests.stream().allMatch(Request::isDone));
            assertThat(requests).allMatch(Request::test);
        }
    }

    @ParameterizedTest
    @MethodSource("io.tandem.session.Links#withEveryPolicy")
    void anIdleJobsThreadsDoNotRunAtAllUntilAMessageComes(Links links, Policy policy) throws Exception {
        try (OpenJob job = new OpenJob(links.under(policy), 2)) {
            Threads.Started receiver =
                    Threads.start(() -> job.world(1).recv(Span.EMPTY, 0, 0)).waiting();
            long[] threads = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("tandem-") || thread.equals(receiver.thread()))
                    .mapToLong(Thread::threadId)
                    .toArray();
            Threads.until("none has used a processor for fifty ticks", () -> {
                long[] before = THREADS.getThreadCpuTime(threads);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
                return Arrays.equals(before, THREADS.getThreadCpuTime(threads));
            });
            job.world(0).ssend(Span.EMPTY, 1, 0);
            receiver.join();
        }
    }

    @Test
    void theVariableChoosesThePolicyAndAsyncIsTheDefault() {
        assertThat(policyFor(Map.of())).isEqualTo("async");
        assertThat(policyFor(Map.of("TANDEM_PROGRESS", " Caller "))).isEqualTo("caller");
        assertThat(policyFor(Map.of("TANDEM_PROGRESS", "dedicated"))).isEqualTo("dedicated");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> policyFor(Map.of("TANDEM_PROGRESS", "eager")))
                .withMessageContainingAll("TANDEM_PROGRESS", "eager", "caller, dedicated or async");
    }

    @ParameterizedTest
    @EnumSource(names = {"SHM", "TCP"})
    void theRanksOfOneJobMayDiffer(Links links) throws Exception {
        Service.onFreePort().run(Stream.of(Policy.values()).map(links::under).toList(), session -> {
            assertThat(session.progressPolicy())
                    .hasToString(List.of("caller", "async", "dedicated").get(session.rank()));
            long[] sums = LongStream.range(0, 100_000).toArray();
            session.world().allreduce(Span.of(sums), Reduction.SUM);
            assertThat(sums)
                    .isEqualTo(LongStream.range(0, sums.length).map(i -> 3 * i).toArray());
        });
    }

    static Stream<Arguments> inTheBackground() {
        return Links.withEveryPolicy().filter(arguments -> arguments.get()[1] != Policy.CALLER);
    }

    /** Swaps a large message with the other of two ranks. */
    static void exchange(Session session, int tag) {
        byte[] data = Samples.bytes(Samples.LARGE);
        byte[] received = new byte[data.length];
        int peer = 1 - session.rank();
        session.world().sendrecv(Span.of(data), peer, tag, Span.of(received), peer, tag);
        assertThat(received).isEqualTo(data);
    }

    private static String policyFor(Map<String, String> variables) {
        return Settings.of(variables, null, null).progress().toString();
    }
}
