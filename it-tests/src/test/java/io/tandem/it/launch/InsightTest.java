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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(strings = {"caller", "dedicated", "async"})
    void theSignalReportsADeadlockAndTheJobGoesOn(String policy) {
        try (Running job = tandemRun(Deadlock.class, "-n", 2, "--progress", policy)
                .under("sh", "-c", "exec \"$@\" 2>&1", "sh")
                .start()) {
            job.awaitLines(2, "waiting");
            Command.of("sh", "-c", "kill -USR1 $0", job.process().pid()).run().succeeded();
            job.awaitLines(1, "what the ranks are doing");
            job.process().destroy();
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(143);
            assertThat(outcome.stdout())
                    .contains("tag 77", "tag 66", "InsightTest.java")
                    .containsIgnoringCase("deadlock:");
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
