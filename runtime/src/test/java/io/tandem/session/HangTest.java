package io.tandem.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.ElementType;
import io.tandem.ProgressPolicy;
import io.tandem.RankBody;
import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.TandemException.Reason;
import io.tandem.Window;
import io.tandem.Window.Lock;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job without a launcher says when it hangs or fails. */
class HangTest {
    private static final String CYCLE = "deadlock: rank 0 waits for rank 1, which waits for rank 0";
    private static final RankBody BOTH_RECEIVE = session -> Samples.receive(session.world(), 1 - session.rank(), 7);

    @Test
    void theReportFollowsWindowLocksToTheirHolders() {
        CompletableFuture<Session> lent = new CompletableFuture<>();
        Threads.Started job = Threads.start(() -> Tandem.runLocal(3, session -> {
            Window window = session.world().allocateWindow(ElementType.BYTE, 8);
            if (session.rank() == 0) {
                window.lock(Lock.SHARED, 2);
            }
            session.world().barrier();
            lent.complete(session);
            switch (session.rank()) {
                case 0 -> Samples.receive(session.world(), 1, 7);
                case 1 -> window.lock(Lock.EXCLUSIVE, 2);
                default -> new CountDownLatch(1).await();
            }
        }));
        try {
            Threads.until("the cycle is reported", () -> {
                String report = lent.join().hangReport();
                return report.contains(CYCLE)
                        && report.contains("waits in lock of rank 2, held by rank 0, at HangTest");
            });
        } finally {
            job.thread().interrupt();
        }
        assertThatThrownBy(job::join).hasMessageContainingAll("runLocal was interrupted; what the ranks", CYCLE);
    }

    @Test
    void aTimeoutEndsRunLocalWithTheReport() {
        assertThatThrownBy(() -> Tandem.builder().runLocal(2, Duration.ofMillis(1), BOTH_RECEIVE))
                .hasFieldOrPropertyWithValue("reason", Reason.TIMED_OUT)
                .hasMessageStartingWith("runLocal did not end within 0.001 s; what the ranks are doing:");
    }

    @Test
    void anAssertionComesOutAsItselfAndNamesItsRank() {
        AssertionError failed = new AssertionError("expected 3");
        assertThatThrownBy(() -> Tandem.runLocal(3, session -> {
                    if (session.rank() == 2) {
                        throw failed;
                    }
                    session.world().barrier();
                }))
                .isSameAs(failed)
                .hasStackTraceContaining("thrown by rank 2 of 3");
        assertThatThrownBy(() -> Tandem.runLocal(1, _ -> {
                    throw new IOException("full");
                }))
                .hasMessage("rank 0 threw java.io.IOException: full");
    }

    @Tag("long")
    @Test
    void aDeadlockEndsRunLocalByItself() {
        assertThatThrownBy(() -> Tandem.runLocal(2, BOTH_RECEIVE))
                .hasMessageContainingAll("runLocal is deadlocked", "recv from rank 1 with tag 7", CYCLE);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"platform", "virtual", "timer"})
    void aJobThatAnotherThreadWillFreeIsLeftToRun(String helper) throws Exception {
        Executor late = switch (helper) {
            case "timer" -> CompletableFuture.delayedExecutor(7, TimeUnit.SECONDS);
            default ->
                task -> Threads.start(helper.equals("virtual") ? Thread.ofVirtual() : Thread.ofPlatform(), () -> {
                    Thread.sleep(7000);
                    task.run();
                });
        };
        String printed = Stderr.during(() -> Tandem.runLocal(1, session -> {
            late.execute(() -> session.world().send(Samples.of(6), 0, 7));
            assertThat(Samples.receive(session.world(), 0, 7)).isEqualTo(6);
        }));
        assertThat(printed).containsOnlyOnce("seem to be deadlocked");
    }

    @Tag("long")
    @Test
    void aLongWaitIsReportedAndGoesOn() throws Exception {
        String printed = Stderr.during(() -> Tandem.builder()
                .hangReportAfter(Duration.ofSeconds(1))
                .progress(ProgressPolicy.caller())
                .runLocal(3, session -> {
                    if (session.rank() == 0) {
                        Thread.sleep(4000);
                    }
                    session.world().barrier();
                }));
        assertThat(printed)
                .contains("has waited for more than 1.0 s", "waits in barrier", "computing at HangTest.java");
    }
}
