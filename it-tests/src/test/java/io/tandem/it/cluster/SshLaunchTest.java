package io.tandem.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import io.tandem.it.support.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every host here resolves its own name to 127.0.1.1 and has a docker0 at 172.17.0.1. */
class SshLaunchTest extends SshFixture {
    private static final String NO_STARTUP_CACHE = "TANDEM_STARTUP_CACHE=off";
    private static final String MATRIX = "%%MatrixMarket matrix array real general\n2 2\n1\n3\n2\n4\n";

    @Test
    void aHostfileGivesSharedMemoryWithinAHostAndTcpBetweenOverOneSshConnectionEach() throws IOException {
        Files.writeString(
                folder.resolve("hosts"),
                "\uFEFF# ours\r\nroot@h1\tslots = 2\r\n\r\n10.77.0.2:1\r\nlocalhost slots=1\r\n");

        Outcome outcome =
                onLogin(ranks("--hostfile", "hosts").with("links")).run().succeeded();

        assertThat(outcome.stderr()).isEmpty();
        assertThat(outcome.stdoutLines())
                .contains("to 1 over tcp: false", "to 2 over tcp: true")
                .contains("0 on h1 among 2", "1 on h1 among 2", "2 on 10.77.0.2 among 1", "3 on login among 1");
        assertThat(outcome.stdoutLines().stream()
                        .filter(line -> line.endsWith("10.77.0.1 22"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    @Tag("long")
    void modulesRunOnOtherHosts() {
        Tools.compileRing(folder.resolve("mods"));
        Outcome outcome = onLogin(tandem("run", "-H", "h1,h2", "-p", "mods", "-m", "example.ring/example.ring.Ring"))
                .run();
        assertThat(outcome.succeeded().stdout()).startsWith("module example.ring on module io.tandem");
    }

    @Test
    void argumentsVariablesAndInputArriveExactly() throws IOException {
        List<String> awkward =
                List.of("", "it's \"quoted\"", "$HOME `id` $(id) \\ *", "two\nlines", "-n", "žluťoučký 数");
        byte[] input = new byte[3 << 20];
        new Random(1).nextBytes(input);
        Path work = Files.createDirectory(folder.resolve("a folder"));
        String value = String.join("=", awkward);
        // Through files, because this JVM's own locale might garble arguments that are not ASCII.
        Path words = Files.writeString(folder.resolve("words"), String.join("\0", awkward) + "\0");
        Path variable = Files.writeString(folder.resolve("variable"), value);
        Command command = ranks("-H", "h1,h2", "--wdir", work, "--tag-output", "-x", "AWKWARD")
                .with("echo")
                .under(
                        "bash",
                        "-c",
                        "mapfile -d '' words <\"$0\"; export AWKWARD=$(<\"$1\"); shift; exec \"$@\" \"${words[@]}\"",
                        words,
                        variable);

        Outcome outcome = onLogin(command).input(input).run().succeeded();

        assertThat(outcome.stdoutLines())
                .filteredOn(line -> line.endsWith(
                        " arguments " + awkward.stream().map(Ranks::hex).toList()))
                .hasSize(2)
                .doesNotHaveDuplicates();
        assertThat(outcome.stdoutLines())
                .filteredOn(line -> line.endsWith(" variable " + Ranks.hex(value)))
                .hasSize(2);
        assertThat(work.resolve("input-0")).hasBinaryContent(input);
        assertThat(work.resolve("input-1")).isEmptyFile();
    }

    @Test
    @Tag("long")
    void aSlowReaderSlowsTheRank() {
        Path done = folder.resolve("done");
        String reader = "\"$@\" | { head -c 1 >/dev/null; sleep 2; test -e done && echo 'ran ahead'; wc -c; }";

        Outcome outcome = onLogin(ranks("-H", "h1").with("flood", done).under("sh", "-c", reader, "sh"))
                .run();

        assertThat(outcome.stdoutLines()).containsExactly(Integer.toString((48 << 20) - 1));
        assertThat(done).exists();
    }

    @Test
    @Tag("long")
    void aHostThatSeesNoneOfTheLaunchersFoldersGetsCopiesOnce() throws IOException {
        cluster.hide("h3", Command.CHECKOUT);

        assertThat(onLogin(ranks("-H", "h3,h1", "-x", NO_STARTUP_CACHE).with("sum"))
                        .run()
                        .succeeded()
                        .stdoutLines())
                .containsExactlyInAnyOrder("0 h3 1", "1 h1 1");
        List<String> copies = cachedFiles();
        assertThat(copies)
                .anyMatch(file -> file.contains("Ranks.class"))
                .anyMatch(file -> file.contains("tandem-runtime"));

        onLogin(ranks("-H", "h3", "-x", NO_STARTUP_CACHE).with("sum")).run().succeeded();
        assertThat(cachedFiles()).containsExactlyInAnyOrderElementsOf(copies);
    }

    @Test
    @Tag("long")
    void cannonMultipliesFilesThatAllHostsSee() throws IOException {
        Files.writeString(folder.resolve("A.mtx"), MATRIX);

        onLogin(tandem("cannon", "-H", "h1,h2,h3", "A.mtx", "A.mtx", "-o", "C.mtx"))
                .run()
                .succeeded();

        assertThat(Files.readAllLines(folder.resolve("C.mtx"))
                        .reversed()
                        .subList(0, 4)
                        .reversed())
                .map(Double::valueOf)
                .containsExactly(7.0, 15.0, 10.0, 22.0);
    }

    @Test
    @Tag("long")
    void cannonRefusesAnOutputFolderThatOneHostDoesNotShare() throws IOException {
        Files.writeString(folder.resolve("A.mtx"), MATRIX);
        Path results = Files.createDirectory(folder.resolve("results"));
        cluster.hide("h2", results);

        Outcome outcome = onLogin(tandem("cannon", "-H", "h1,h2", "A.mtx", "A.mtx", "-o", "results/C.npy"))
                .run();

        assertThat(failure(outcome))
                .contains("C.npy", "h2", "visible on every host")
                .doesNotContain("\tat ");
        assertThat(results).isEmptyDirectory();
    }

    @Test
    @Tag("long")
    void aPortRangeFitsTheJobThroughAFirewall() {
        cluster.firewall("7000-7002", "prohibit");

        Outcome blocked = onLogin(ranks("-H", "h1,h2").with("sum")).run();
        Outcome through = onLogin(ranks("-H", "localhost,h1,h1,h2", "--port-range", "7000-7002")
                        .with("sum"))
                .run();

        assertThat(failure(blocked)).containsPattern("h[12]").contains("--port-range");
        assertThat(through.succeeded().stdoutLines()).hasSize(4).allMatch(line -> line.endsWith(" 6"));
    }

    @Test
    void aChosenNetworkCarriesTheJobAndNoCommandLineShowsTheSecret() throws IOException {
        for (int host = 0; host <= 2; host++) {
            String address = "10.88.0." + (host + 10) + "/24 dev " + (host == 0 ? "switch" : "eth0");
            cluster.change(Cluster.HOSTS.get(host), "ip address add " + address, "ip address del " + address);
        }
        Path order = folder.resolve("order");
        try (Running job = onLogin(
                        ranks("-H", "h1,h2", "--interface", "10.88.0.0/24").with("hold", order))
                .start()) {
            String rank = awaitRanks(job, 2, 1);
            String connections = cluster.shell("h2", "ss -Htn state established not sport 22");
            String secret = cluster.shell("h2", "sed -nz 's/^TANDEM_SECRET=//p' /proc/" + rank + "/environ")
                    .replace("\0", "");

            assertThat(connections).contains("10.88.0.10", "10.88.0.11").doesNotContain("10.77.");
            assertThat(secret).hasSize(64);
            assertThat(cluster.shell("h2", "ps -eww -o args"))
                    .contains(Ranks.class.getName())
                    .doesNotContain(secret);
            Files.writeString(order, "go on");
            job.await().succeeded();
        }
    }

    @Test
    @Tag("long")
    void hostsComeFromASlurmAllocation() {
        Command command = onLogin(ranks("--ssh", "ssh", "--map-by", "node").with("sum"))
                .variable("SLURM_JOB_ID", 1)
                .variable("SLURM_JOB_NODELIST", "h[1,3]")
                .variable("SLURM_TASKS_PER_NODE", "2,1");

        assertThat(command.run().succeeded().stdoutLines()).containsExactlyInAnyOrder("0 h1 3", "1 h3 3", "2 h1 3");
    }

    @Test
    @Tag("long")
    void hostsComeFromAPbsAllocation() throws IOException {
        Path nodes = Files.writeString(folder.resolve("nodes"), "h2\nh3\n");
        Command command =
                onLogin(ranks().with("sum")).variable("PBS_JOBID", "1.login").variable("PBS_NODEFILE", nodes);

        assertThat(command.run().succeeded().stdoutLines()).containsExactlyInAnyOrder("0 h2 1", "1 h3 1");
    }

    private static List<String> cachedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(cache)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file + " " + file.toFile().lastModified())
                    .toList();
        }
    }

    @Test
    void onlyTrafficBetweenHostsOnAnUntrustedNetworkTakesTls() {
        assertThat(loadsTls("-H", "h1,h2")).isTrue();
        assertThat(loadsTls("-H", "h1,h2", "--trusted-network")).isFalse();
        assertThat(loadsTls("-n", 2)).isFalse();
    }

    private boolean loadsTls(Object... options) {
        List<Object> logged = new ArrayList<>(List.of(options));
        logged.add("-Xlog:class+load");
        // The cache would load every class that it holds.
        return onLogin(ranks(logged.toArray()).with("sum"))
                .variable("TANDEM_STARTUP_CACHE", "off")
                .run()
                .succeeded()
                .stdout()
                .contains("sun.security.ssl.SSLEngineImpl");
    }
}
