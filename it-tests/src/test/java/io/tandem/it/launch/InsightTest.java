package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class InsightTest {
    /** Both ranks wait for a tag that the other has not sent. */
    static final class Deadlock {
        static void main() {
            try (Session session = Tandem.open()) {
                int peer = 1 - session.rank();
                session.world().send(Span.of(new int[1]), peer, 66);
                System.out.println("waiting");
                session.world().recv(Span.of(new int[1]), peer, 77);
            }
        }
    }

    /** Hangs as its argument says. */
    static final class Stuck {
        static void main(String[] arguments) throws InterruptedException {
            try (Session session = Tandem.open()) {
                int next = (session.rank() + 1) % session.size();
                session.world().barrier();
                if (arguments[0].equals("listeners")) {
                    var _ = session.world().irecv(Span.of(new int[1]), next, 3);
                }
                System.out.println("waiting");
                switch (arguments[0]) {
                    case "ring" -> session.world().send(Span.of(new int[1 << 20]), next, 5);
                    case "roots" -> session.world().broadcast(Span.of(new int[4]), next);
                    default -> {
                        Thread.ofPlatform()
                                .name("listener")
                                .start(() -> session.world().recv(Span.of(new int[1]), next, 9));
                        Thread.sleep(Long.MAX_VALUE);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"caller", "dedicated", "async"})
    void theSignalReportsADeadlockAndTheJobGoesOn(String policy) {
        assertThat(reportOn(tandemRun(Deadlock.class, "-n", 2, "--progress", policy), 2))
                .contains("tag 77", "tag 66", "InsightTest.java", "deadlock:");
    }

    @Test
    void aRingOfLargeSendsIsFoldedAndNamedAsADeadlock() {
        assertThat(reportOn(tandemRun(Stuck.class, "-n", 4).with("ring"), 4))
                .contains("ranks 0-3:", "waits in send to rank (own + 1) with tag 5 on world, at InsightTest.java:")
                .contains("deadlock: rank 0 waits for rank 1, which waits for rank 2, which waits for rank 3");
    }

    @Test
    void aCollectiveWithDifferentRootsIsNamedAsMismatched() {
        assertThat(reportOn(tandemRun(Stuck.class, "-n", 2).with("roots"), 2))
                .contains("deadlock: collective number 2 on world is mismatched")
                .contains("rank 0 called broadcast of 16 bytes with root 1")
                .contains("rank 1 called broadcast of 16 bytes with root 0");
    }

    @Test
    void listenersBesideAComputingThreadAreNoDeadlock() {
        assertThat(reportOn(tandemRun(Stuck.class, "-n", 2).with("listeners"), 2))
                .contains(
                        "computing at InsightTest.java:",
                        "pending: irecv from rank 1 with tag 3",
                        "thread \"listener\" waits in recv")
                .doesNotContain("deadlock");
    }

    @Test
    void theTimeoutPrintsTheReportAndSaysWhyThereIsNoProfile() {
        Outcome outcome =
                tandemRun(Deadlock.class, "-n", 2, "--timeout", 8, "--profile").run();
        assertThat(outcome.exitCode()).isEqualTo(124);
        assertThat(outcome.stderr())
                .containsSubsequence(
                        "did not end within its --timeout of 8 s; what the ranks are doing:",
                        "waits in recv from rank 1 with tag 77",
                        "deadlock: rank 0 waits for rank 1, which waits for rank 0",
                        "no profile from ranks 0-1");
    }

    private static String reportOn(Command command, int ranks) {
        try (Running job = command.under("sh", "-c", "exec \"$@\" 2>&1", "sh").start()) {
            job.awaitLines(ranks, "waiting");
            Command.of("sh", "-c", "kill -USR1 $0", job.process().pid()).run().succeeded();
            job.awaitLines(1, "what the ranks are doing");
            job.process().destroy();
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(143);
            return outcome.stdout();
        }
    }

    @Test
    void aJobGivesAProfileAndATrace(@TempDir Path folder) {
        Path trace = folder.resolve("trace.json");
        Outcome outcome = tandemRun(Programs.Describe.class, "-n", 2, "--profile", "--trace", trace)
                .run()
                .succeeded();
        assertThat(outcome.stderr()).contains("barrier");
        assertThat(trace).content().contains("traceEvents", "barrier");
    }
}
