package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChildrenTest {
    private static void assertChildrenWereLeftAlone(Outcome outcome) {
        String detached = outcome.succeeded().stdout().replaceAll("(?s).*detached (\\d+).*", "$1");
        long pid = Long.parseLong(detached);
        boolean survived = Remains.isRunning(pid);
        ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
        assertThat(survived).isTrue();
        assertThat(outcome.stdoutLines()).contains("rank among 2", "child among 1");
    }

    @Test
    void aRanksJvmIsAJobOfOneAndItsDetachedProcessOutlivesTheJob() {
        assertChildrenWereLeftAlone(tandemRun(Programs.Parent.class, "-n", 2).run());
    }

    @Test
    void soTooWithoutALauncherAndBeneathAWrapperScript() throws IOException {
        List<Command> ranks = Plain.ranks(2, Programs.Parent.class);
        try (Running zero = ranks.get(0).start()) {
            assertChildrenWereLeftAlone(
                    ranks.get(1).under("sh", "-c", "\"$@\"; exit", "sh").run());
            zero.await().succeeded();
        }
    }
}
