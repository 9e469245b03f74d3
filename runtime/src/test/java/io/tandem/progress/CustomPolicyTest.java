package io.tandem.progress;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.ProgressEngine;
import io.tandem.ProgressPolicy;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException.Reason;
import io.tandem.ThreadTraffic;
import io.tandem.session.Links;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Threads;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Policies that a user could write. */
class CustomPolicyTest {
    /** Moves data on a scheduler's ticks, as a server that has an event loop already might. */
    private record Ticking(ScheduledExecutorService scheduler, boolean callersDrive) implements ProgressPolicy {
        @Override
        public void start(ProgressEngine engine) {
            var _ = scheduler.scheduleWithFixedDelay(
                    () -> {
                        while (engine.doWork() > 0) {}
                    },
                    0,
                    100,
                    TimeUnit.MICROSECONDS);
        }
    }

    /** Moves nothing, and lends its engine to the test. */
    private record Idle(CompletableFuture<ProgressEngine> engine) implements ProgressPolicy {
        @Override
        public boolean callersDrive() {
            return false;
        }

        @Override
        public void start(ProgressEngine started) {
            engine.complete(started);
        }
    }

    @OverEveryLink
    void oneSchedulerThreadCanMoveAllRanksData(Links links) {
        try (ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("ticker").factory())) {
            links.builder().progress(new Ticking(scheduler, false)).runLocal(2, session -> {
                WhoMovesDataTest.exchange(session, 0);
                assertThat(session.traffic())
                        .extracting(ThreadTraffic::threadName)
                        .containsExactly("ticker");
            });
        }
    }

    @Test
    void aPolicyMayShareTheEngineWithCallers() {
        try (ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor()) {
            Links.TCP.builder().progress(new Ticking(scheduler, true)).runLocal(2, session -> {
                WhoMovesDataTest.exchange(session, 0);
                Request barrier = session.world().start().barrier();
                Threads.until("the scheduler has finished the barrier", barrier::isDone);
            });
        }
    }

    @Test
    void aPolicyThatGivesUpFailsTheWaitingCallers() throws Exception {
        Idle policy = new Idle(new CompletableFuture<>());
        IOException cause = new IOException("the loop is gone");
        try (Session session = Tandem.builder().progress(policy).open()) {
            Threads.Started waiter = Threads.start(() -> assertFails(
                                    Reason.JOB_FAILED, () -> session.world().recv(Span.EMPTY, 0, 0))
                            .hasMessageContaining("no more ticks")
                            .cause()
                            .isSameAs(cause))
                    .waiting();
            policy.engine().join().fail("no more ticks", cause);
            waiter.join();
            assertThat(policy.engine().join().isOpen()).isFalse();
        }
    }

    @Test
    void closeMovesTheDataItselfAndEndsThePolicysTurn() {
        Idle policy = new Idle(new CompletableFuture<>());
        Request send;
        try (Session session = Tandem.builder().progress(policy).open()) {
            send = session.world().isend(Span.EMPTY, 0, 0);
            assertThat(send.test()).isFalse();
        }
        assertThat(send.test()).isTrue();
        assertThat(policy.engine().join().isOpen()).isFalse();
        assertThat(policy.engine().join().doWork()).isZero();
    }
}
