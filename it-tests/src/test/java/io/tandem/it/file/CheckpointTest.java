package io.tandem.it.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tandem.Npy;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A checkpoint outlives whatever ends the writing of the next one. */
@Tag("long")
class CheckpointTest {
    private static final int ROWS = 1024;
    private static final int COLUMNS = 1536;

    @TempDir
    Path folder;

    /** Checks that the checkpoint, if any, is of one step, and writes a number of later steps. */
    public static final class Stepper {
        public static void main(String[] arguments) {
            try (Session session = Tandem.open()) {
                Path path = Path.of("state.npy");
                long[] shape = {ROWS, COLUMNS};
                long[] count = {ROWS, COLUMNS / session.size()};
                long[] start = {0, count[1] * session.rank()};
                double[] all = new double[ROWS * COLUMNS];
                if (Files.exists(path)) {
                    Npy.read(session.world(), path, shape, new long[2], shape, Span.of(all));
                    System.out.println(
                            Arrays.stream(all).allMatch(value -> value == all[0] && value > 0) ? "whole" : "torn");
                }
                double[] mine = new double[all.length / session.size()];
                try {
                    for (int step = 1; step <= Integer.parseInt(arguments[0]); step++) {
                        Arrays.fill(mine, all[0] + step);
                        Npy.write(session.world(), path, shape, start, count, Span.of(mine));
                    }
                } catch (TandemException e) {
                    System.out.println(e.getMessage());
                }
            }
        }

        private Stepper() {}
    }

    @Test
    void jobsThatAreKilledInTheWriteLeaveAWholeCheckpointAndOneDraftAtMost() {
        stepper(2, 1).run().succeeded();
        for (int ranks : new int[] {3, 2}) {
            List<String> before = drafts();
            try (Running job = stepper(ranks, Integer.MAX_VALUE).start()) {
                job.awaitLines(ranks, "whole");
                job.awaitUntil("begun to write", () -> !before.containsAll(drafts()));
                job.process().descendants().toList().forEach(ProcessHandle::destroyForcibly);
                assertThat(job.await().exitCode()).isNotZero();
            }
            assertThat(drafts()).hasSizeLessThan(2);
        }
        assertThat(stepper(1, 1).run().succeeded().stdoutLines()).containsExactly("whole");
        assertThat(folder.toFile().list()).containsExactly("state.npy");
    }

    /** The disk has room for one checkpoint, and not for the second beside it. */
    @Test
    void aFullDiskIsAnErrorOnEveryRankAndKeepsTheCheckpoint() {
        assumeTrue(Command.of("sh", "-c", "unshare -rm true").run().exitCode() == 0, "needs user namespaces");
        String script = "mount -t tmpfs -o size=16m small \"$0\" && cd \"$0\" && \"$@\" && \"$@\" && ls -A";
        Outcome outcome = stepper(3, 2)
                .under("unshare", "-rm", "sh", "-c", script, folder)
                .run()
                .succeeded();
        assertThat(outcome.stdoutLines())
                .hasSize(10)
                .endsWith("state.npy")
                .filteredOn(line -> line.startsWith("state.npy: No space left"))
                .hasSize(6);
        assertThat(outcome.stdoutLines()).filteredOn("whole"::equals).hasSize(3);
    }

    private Command stepper(int ranks, int steps) {
        return Command.tandemRun(Stepper.class, "-n", ranks).with(steps).in(folder);
    }

    private List<String> drafts() {
        return Stream.of(folder.toFile().list())
                .filter(name -> name.endsWith(".part"))
                .toList();
    }
}
