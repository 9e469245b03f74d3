package io.tandem.it.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Tandem;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Plain {@code java} on the same hosts, with rank 0 on h1, rank 1 on h2 and rank 2 on h3. */
class SshHostsWithoutLauncherTest extends SshFixture {
    private final List<Running> started = new ArrayList<>();

    @AfterEach
    void closeRanks() {
        started.forEach(Running::close);
    }

    @Test
    void ranksJoinInAnyOrderAndPrintNothingOfTheirOwn() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "a secret\n");
        // Rank 2 shares rank 0's host, where the name h1 means 127.0.1.1, and rank 3 must reach it all the same.
        List<String> hosts = List.of("h1", "h2", "h1", "h3");

        List<Running> ranks = startAll(
                4,
                rank -> java(hosts.get(rank), "sum")
                        .variable("TANDEM_RANK", rank)
                        .variable("TANDEM_SIZE", 4)
                        .variable("TANDEM_COORDINATOR", "h1:7000")
                        .variable("TANDEM_SECRET_FILE", secret));

        for (int rank = 0; rank < 4; rank++) {
            assertThat(ranks.get(rank).await()).isEqualTo(new Outcome(0, rank + " " + hosts.get(rank) + " 6\n", ""));
        }
    }

    @Test
    void aSlurmStepNeedsOnlyTheSecret() {
        List<Running> ranks = startAll(
                2,
                rank -> java("h" + (rank + 2), "sum")
                        .variable("SLURM_JOB_ID", 7)
                        .variable("SLURM_STEP_ID", 0)
                        .variable("SLURM_PROCID", rank)
                        .variable("SLURM_STEP_NUM_TASKS", 2)
                        .variable("SLURM_STEP_NODELIST", "h[2-3]")
                        .variable("TANDEM_SECRET", "a secret"));

        assertThat(ranks).map(rank -> rank.await().succeeded().stdout()).containsExactly("0 h2 1\n", "1 h3 1\n");
    }

    @Test
    @Tag("long")
    void anIndexedKubernetesJobGivesTheRank() {
        List<Running> ranks = startAll(
                2, rank -> plain(rank, 2, "sum").variable("TANDEM_RANK", "").variable("JOB_COMPLETION_INDEX", rank));

        assertThat(ranks).map(rank -> rank.await().succeeded().stdout()).containsExactly("0 h1 1\n", "1 h2 1\n");
    }

    @Test
    void ranksGoOnAfterRankZeroHasClosed() throws IOException {
        Path signal = folder.resolve("signal");
        List<Running> ranks = startAll(3, rank -> plain(rank, 3, "outlast", signal));

        ranks.get(0).awaitLines(1, "closed");
        Files.writeString(signal, "go on");
        ranks.get(0).await().succeeded();

        assertThat(ranks.get(1).await()).isEqualTo(new Outcome(0, "received 2\n", ""));
        assertThat(ranks.get(2).await()).isEqualTo(new Outcome(0, "received 1\n", ""));
    }

    @Test
    void rankZeroObeysSigtermWhileItWaitsForTheOthers() {
        List<Running> ranks = startAll(2, rank -> plain(rank, 2, "outlast", folder.resolve("never")));
        ranks.get(0).awaitLines(1, "closed");

        ranks.forEach(rank -> assertThat(rank.process().isAlive()).isTrue());
        ranks.get(0).process().children().forEach(ProcessHandle::destroy);

        assertThat(ranks.get(0).await().exitCode()).isEqualTo(143);
        ranks.get(1).close();
    }

    @Test
    void whenARankIsKilledRequestsFailAndTheOtherJvmsLiveOn() {
        List<Running> ranks = startSurvivors();

        cluster.signal("KILL", awaitRanks(ranks.get(1), 1, 1));

        for (int rank : new int[] {0, 2}) {
            assertThat(endsWithin(2, ranks.get(rank)).succeeded().stdout())
                    .contains("survived JOB_FAILED", "rank 1 on h2 ended");
        }
    }

    @Test
    void aWrongSecretFailsAloneAndAnotherVersionEndsTheJob() throws IOException {
        Running zero = start(plain(0, 2, "sum"));

        assertThat(failure(endsWithin(30, start(plain(1, 2, "sum").variable("TANDEM_SECRET", "a guess")))))
                .contains("wrong secret");

        disguiseAsVersion("9".repeat(Tandem.version().length()));
        for (Running rank : List.of(start(plain(1, 2, "sum")), zero)) {
            assertThat(failure(endsWithin(30, rank))).contains("rank 1 on h2 runs Tandem 999", "use one version");
        }
    }

    @Test
    @Tag("long")
    void bothSidesNoticeAPulledCable() {
        List<Running> ranks = startSurvivors();

        cluster.pullCable("h2");

        assertThat(endsWithin(30, ranks.get(2)).succeeded().stdout()).contains("rank 1 on h2 no longer answers");
        assertThat(endsWithin(5, ranks.get(0)).succeeded().stdout()).contains("rank 1 on h2 no longer answers");
        assertThat(endsWithin(5, ranks.get(1)).succeeded().stdout()).contains("lost contact with rank 0 on h1");
    }

    @Test
    @Tag("long")
    void aCablePulledUnderTrafficIsNoticedAfterRankZeroHasClosed() {
        List<Running> ranks = startAll(3, rank -> plain(rank, 3, "stream"));
        ranks.get(0).awaitLines(1, "closed");
        cluster.pullCable("h2");
        assertThat(endsWithin(30, ranks.get(2)).succeeded().stdout()).contains("rank 1 on h2 no longer answers");
        assertThat(endsWithin(5, ranks.get(1)).succeeded().stdout()).contains("lost contact with rank 0 on h1");
        endsWithin(5, ranks.get(0)).succeeded();
    }

    @Test
    @Tag("long")
    void ranksThatCloseOverAPulledCableStillExit() throws IOException {
        Path signal = folder.resolve("signal");
        List<Running> ranks = startAll(2, rank -> plain(rank, 2, "close-at", signal));
        ranks.forEach(rank -> rank.awaitLines(1, " is process "));
        cluster.pullCable("h2");
        Files.writeString(signal, "close");
        endsWithin(30, ranks.get(0)).succeeded();
        endsWithin(5, ranks.get(1)).succeeded();
    }

    private List<Running> startSurvivors() {
        List<Running> ranks = startAll(3, rank -> plain(rank, 3, "survive"));
        ranks.forEach(rank -> rank.awaitLines(1, " is process "));
        return ranks;
    }

    /** Puts a class that announces another version ahead of Tandem's own, for ranks on h2. */
    private void disguiseAsVersion(String version) throws IOException {
        String name = "io/tandem/internal/job/Dialler.class";
        Path copy = folder.resolve("h2").resolve(name);
        Files.createDirectories(copy.getParent());
        try (InputStream original = Tandem.class.getClassLoader().getResourceAsStream(name)) {
            String bytes = new String(original.readAllBytes(), ISO_8859_1);
            Files.writeString(copy, bytes.replace(Tandem.version(), version), ISO_8859_1);
        }
    }

    private Command plain(int rank, int size, Object... program) {
        return java("h" + (rank + 1), program)
                .variable("TANDEM_RANK", rank)
                .variable("TANDEM_SIZE", size)
                .variable("TANDEM_COORDINATOR", "h1:7000")
                .variable("TANDEM_SECRET", "a secret");
    }

    private Command java(String host, Object... program) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String classPath =
                folder.resolve(host) + ":" + Command.RELEASE.resolve("lib/*") + ":" + Command.classPathOf(Ranks.class);
        return on(
                host, Command.of(java, "-cp", classPath, Ranks.class.getName()).with(program));
    }

    /** Starts rank 0 last. */
    private List<Running> startAll(int size, IntFunction<Command> command) {
        List<Running> ranks = new ArrayList<>();
        for (int rank = size - 1; rank >= 0; rank--) {
            ranks.addFirst(start(command.apply(rank)));
        }
        return ranks;
    }

    private Running start(Command command) {
        started.add(command.start());
        return started.getLast();
    }
}
