package io.tandem.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What stands between the launcher and the ranks of a real cluster. */
@Tag("long")
class SshStartTest extends SshFixture {
    /** Its limit is lower than sshd's default, so that few hosts are sure to pass it. */
    private static String jumpHost() {
        return """
            key=$(sed -n 's/^IdentityFile //p' /etc/ssh/ssh_config.d/cluster.conf)
            /usr/sbin/sshd -f /dev/null -p 2222 -h "$key" -E %1$s/log -o "PidFile %1$s/pid" -o "MaxStartups 2" \
              -o "AuthorizedKeysFile $key.pub" -o "StrictModes no" -o "UsePAM yes"
            """.formatted(cache);
    }

    @Test
    void connectionsThatAJumpHostDropsAreMadeAgain() {
        cluster.change("h1", jumpHost(), "kill $(cat " + cache + "/pid)");

        Command job = ranks("--ssh", "ssh -J h1:2222 -oHostName=h2", "-H", "a,b,c,d,e,f,g,h")
                .with("sum");

        assertThat(onLogin(job).run().succeeded().stdoutLines()).hasSize(8).allMatch(line -> line.endsWith(" 28"));
        assertThat(cache.resolve("log")).content().contains("past MaxStartups");
    }

    @Test
    void theLauncherKnowsItsFullNameButNotANamesakeElsewhere() {
        cluster.change(
                "h1",
                "printf '10.77.0.1 h1.example.org\\n10.77.0.2 h1.example.net\\n' >>/etc/hosts",
                "known=$(grep -v example /etc/hosts); echo \"$known\" >/etc/hosts");

        List<String> lines = on(
                        "h1", ranks("-H", "H1.example.org:2,h1.example.net").with("links"))
                .run()
                .succeeded()
                .stdoutLines();

        assertThat(lines).filteredOn(line -> line.endsWith("10.77.0.2 22")).hasSize(1);
        assertThat(lines).noneMatch(line -> line.endsWith("10.77.0.1 22")).contains("0 on H1.example.org among 2");
    }

    @Test
    void hostsThatSeeTheInstallationUseItsCacheUnlessTheHeapIsTooLarge() {
        assertThat(caches("-H", "h1")).singleElement().asString().startsWith(Command.RELEASE + "/cache/");
        assertThat(caches("-H", "localhost", "--dialect", "mpj"))
                .singleElement()
                .asString()
                .contains("/mpj-");
        assertThat(caches("-H", "h1,localhost", "-Xmx40g")).containsExactly("none", "none");
        assertThat(caches("-H", "h1", "-x", "TANDEM_STARTUP_CACHE=off")).containsExactly("none");
    }

    @Test
    void aJarThatIsMissingFromASharedInstallationIsCopied() {
        assertThat(caches("-H", "h1")).hasSize(1);
        cluster.change(
                "h1",
                "cp -a %1$s /run/lib; rm /run/lib/tandem-collectives-*; mount --bind /run/lib %1$s"
                        .formatted(Command.RELEASE.resolve("lib")),
                "umount --lazy " + Command.RELEASE.resolve("lib") + "; rm -r /run/lib");

        // With such a heap the host records no cache of its own, which would outlive the job.
        assertThat(caches("-H", "h1:2", "-Xmx40g")).containsExactly("none", "none");
    }

    @Test
    void aHostWithMuchMemoryGivesTheCacheOnlyToRanksWithASmallShare() {
        cluster.change(
                "h1",
                "sed '1s/[0-9][0-9]*/200000000/' /proc/meminfo >/run/meminfo; mount --bind /run/meminfo /proc/meminfo",
                "umount /proc/meminfo");

        assertThat(caches("-H", "h1")).containsExactly("none");
        assertThat(caches("-H", "h1:2")).hasSize(2).allMatch(cache -> cache.endsWith("rank.aot"));
    }

    @Test
    void otherHostsRecordOneCacheBetweenThem() throws IOException {
        cluster.hide("h1", Command.RELEASE);
        cluster.hide("h2", Command.RELEASE);

        assertThat(caches("-H", "h1,h2")).containsExactly("none", "none");
        try (Running recorders = onLogin(Command.of("sh", "-c", "while pgrep -x -r R,S,D java; do sleep 0.2; done"))
                .start()) {
            recorders.await().succeeded();
        }

        List<String> used = caches("-H", "h1,h2");
        assertThat(used).hasSize(2).containsOnly(used.getFirst());
        assertThat(used.getFirst()).startsWith(cache.toString());
        try (Stream<Path> files = Files.list(Path.of(used.getFirst()).resolveSibling(""))) {
            assertThat(files.map(file -> file.toFile().getName())).containsExactlyInAnyOrder("lock", "rank.aot");
        }
    }

    private List<String> caches(Object... options) {
        Command job = Command.tandemRun(
                Tasks.class,
                Stream.concat(Stream.of("-x", "XDG_CACHE_HOME=" + cache), Stream.of(options))
                        .toArray());
        return onLogin(job.with("cache")).run().succeeded().stdoutLines().stream()
                .map(line -> line.split(" ", 3)[2])
                .toList();
    }
}
