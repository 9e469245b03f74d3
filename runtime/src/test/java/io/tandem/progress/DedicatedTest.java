package io.tandem.progress;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.ProgressPolicy;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.SessionBuilder;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException.Reason;
import io.tandem.ThreadTraffic;
import io.tandem.internal.progress.OwnThreadPolicy;
import io.tandem.session.Links;
import io.tandem.session.OpenJob;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Service;
import io.tandem.session.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The dedicated thread, started for the user or lent by them, and all that can go wrong with it. */
class DedicatedTest {
    private final ProgressPolicy.OwnThread own = ProgressPolicy.dedicatedOwnThread();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aThreadOfTheUsersMayClaimTheLoopBeforeOrAfterOpen(boolean before) throws Exception {
        Threads.Started loop = before ? claim() : null;
        try (Session session = Tandem.builder().progress(own).open()) {
            Request send = session.world().isend(Samples.of(4), 0, 0);
            loop = before ? loop : claim();
            send.await();
            assertThat(Samples.receive(session.world(), 0, 0)).isEqualTo(4);
            assertThat(session.traffic())
                    .extracting(ThreadTraffic::threadId)
                    .containsExactly(loop.thread().threadId());
        }
        loop.join();
    }

    @Test
    void aSecondThreadThatClaimsTheLoopIsRefusedAndHarmsNothing() throws Exception {
        Threads.Started loop = claim();
        try (Session session = Tandem.builder().progress(own).open()) {
            session.world().send(Samples.of(4), 0, 0);
            assertThatIllegalStateException()
                    .isThrownBy(own::run)
                    .withMessageContainingAll("cannot claim", "the-users-own");
            assertThatIllegalStateException()
                    .isThrownBy(Tandem.builder().progress(own)::open)
                    .withMessageContaining("one session");
            assertThat(Samples.receive(session.world(), 0, 0)).isEqualTo(4);
        }
        loop.join();
    }

    @Test
    void aLoopThatNobodyClaimsFailsTheJob() {
        try (Session session =
                Tandem.builder().progress(new OwnThreadPolicy(Threads.MOMENT)).open()) {
            assertFails(Reason.JOB_FAILED, () -> session.world().recv(Span.EMPTY, 0, 0))
                    .hasMessageContaining("run()");
        }
    }

    @Test
    void theLoopReturnsIfItsSessionCannotOpen() throws Exception {
        Threads.Started loop = claim();
        SessionBuilder alone = Service.onFreePort()
                .member(Tandem.builder().progress(own), 0, 2)
                .joinTimeout(Threads.MOMENT);
        assertFails(Reason.JOIN_FAILED, alone::open);
        loop.join();
    }

    @Test
    void anInterruptBeforeOpenEndsTheLoopAndFailsTheJob() throws Exception {
        Threads.Started loop = claim();
        loop.thread().interrupt();
        loop.join();
        try (Session session = Tandem.builder().progress(own).open()) {
            assertFails(Reason.JOB_FAILED, () -> session.world().recv(Span.EMPTY, 0, 0))
                    .hasMessageContaining("interrupted");
        }
    }

    @OverEveryLink
    void aDedicatedThreadThatDiesFailsEveryRank(Links links) {
        try (OpenJob job = new OpenJob(links.under(Policy.DEDICATED), 2)) {
            job.world(1).send(Span.EMPTY, 0, 0);
            List<Request> receives =
                    List.of(job.world(0).irecv(Span.EMPTY, 1, 1), job.world(1).irecv(Span.EMPTY, 0, 1));
            moverOf(job.session(1)).interrupt();
            assertThat(receives)
                    .allSatisfy(receive -> assertFails(Reason.JOB_FAILED, receive::await)
                            .hasMessageContainingAll("rank 1", "tandem-dedicated", "interrupted"));
        }
    }

    @Test
    void aPinnedThreadMayUseOnlyItsCoreAndTheCallerKeepsAll() throws IOException {
        Path thisThread = Path.of("/proc/thread-self");
        String allowed = coresOf(thisThread);
        int core = Integer.parseInt(allowed.replaceAll(".*[-,]", ""));
        try (Session session = Tandem.builder()
                        .progress(ProgressPolicy.dedicated(core))
                        .open();
                Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
            session.world().sendrecv(Span.EMPTY, 0, 0, Span.EMPTY, 0, 0);
            assertThat(threads.map(DedicatedTest::statusOf).filter(status -> status.contains("tandem-dedicate")))
                    .anySatisfy(status -> assertThat(status).contains("Cpus_allowed_list:\t" + core + "\n"));
            assertThat(coresOf(thisThread)).isEqualTo(allowed);
        }
    }

    @ParameterizedTest
    @CsvSource({"IN_PROCESS,-1", "IN_PROCESS,100000", "TCP,100000"})
    void aCoreOutsideTheAllowedSetFailsOpen(Links links, int core) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> links.builder()
                        .progress(ProgressPolicy.dedicated(core))
                        .runLocal(2, session -> session.world().barrier()))
                .withMessageContainingAll("core " + core, "may use only");
    }

    private Threads.Started claim() {
        return Threads.start(Thread.ofPlatform().name("the-users-own").daemon(), own::run);
    }

    private static Thread moverOf(Session session) {
        long id = session.traffic().getFirst().threadId();
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.threadId() == id)
                .findAny()
                .orElseThrow();
    }

    private static String coresOf(Path thread) {
        return statusOf(thread).replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
    }

    private static String statusOf(Path thread) {
        try {
            return Files.readString(thread.resolve("status"));
        } catch (IOException _) {
            return "ended";
        }
    }
}
