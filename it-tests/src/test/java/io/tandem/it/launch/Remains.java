package io.tandem.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What one rank of {@link Programs.Busy} could leave behind. */
record Remains(int rank, long pid, long childPid, Path file) {
    static List<Remains> of(Running job, int ranks) {
        return job.awaitLines(ranks, "busy ").stream()
                .map(line -> line.split(" "))
                .map(words -> new Remains(
                        Integer.parseInt(words[1]),
                        Long.parseLong(words[2]),
                        Long.parseLong(words[3]),
                        Path.of(words[4])))
                .sorted(Comparator.comparingInt(Remains::rank))
                .toList();
    }

    void assertGone() {
        assertEnds(pid);
        assertEnds(childPid);
        assertThat(file).doesNotExist();
    }

    /** A process that has died, but that no parent has collected yet, has ended too. */
    static void assertEnds(long pid) {
        long deadlineNs = System.nanoTime() + Duration.ofSeconds(20).toNanos();
        while (isRunning(pid)) {
            assertThat(System.nanoTime() - deadlineNs)
                    .as("process %d is still running", pid)
                    .isNegative();
            LockSupport.parkNanos(10_000_000);
        }
    }

    static boolean isRunning(long pid) {
        try {
            return !Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
        } catch (IOException gone) {
            return false;
        }
    }
}
