package io.tandem.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What the tests over ssh hosts share. */
abstract class SshFixture {
    @RegisterExtension
    static final Cluster cluster = Cluster.withSsh();

    /** Where remote hosts keep their copies, in place of the user's own cache. */
    @TempDir
    static Path cache;

    @TempDir
    Path folder;

    Command tandem(String subcommand, Object... options) {
        return Command.tandem(subcommand, "-x", "XDG_CACHE_HOME=" + cache).with(options);
    }

    /** Returns {@code tandem run} of {@link Ranks}, not yet moved to a host. */
    Command ranks(Object... options) {
        return tandem("run", options).with("-cp", Command.classPathOf(Ranks.class), Ranks.class.getName());
    }

    Command onLogin(Command command) {
        return on(Cluster.LOGIN, command);
    }

    Command on(String host, Command command) {
        return cluster.on(host, command.under("env", "--chdir", folder));
    }

    /** Waits until a number of ranks have said that they are connected, and returns the process of one. */
    static String awaitRanks(Running job, int count, int rank) {
        String prefix = "rank " + rank + " is process ";
        List<String> lines = job.awaitLines(count, " is process ");
        return lines.stream()
                .filter(line -> line.startsWith(prefix))
                .findFirst()
                .orElseThrow()
                .substring(prefix.length());
    }

    static Outcome endsWithin(int seconds, Running job) {
        long startNs = System.nanoTime();
        Outcome outcome = job.await();
        Duration taken = Duration.ofNanos(System.nanoTime() - startNs);
        assertThat(taken).as("time until %s", outcome.stderr()).isLessThan(Duration.ofSeconds(seconds));
        return outcome;
    }

    /** Returns what the job said, after checking that it failed. */
    static String failure(Outcome outcome) {
        assertThat(outcome.exitCode()).as(outcome.stderr()).isNotZero();
        return outcome.stderr();
    }
}
