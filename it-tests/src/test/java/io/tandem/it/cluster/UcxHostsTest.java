package io.tandem.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import io.tandem.it.support.Survivor;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Processes that use UCX, over its transports that need no card. */
@Tag("long")
class UcxHostsTest extends SshFixture {
    @BeforeAll
    static void needsUcx() {
        String said = alone(Command.RELEASE.resolve("lib") + "/*")
                .variable("UCX_TLS", "none")
                .run()
                .stderr();
        assumeFalse(said.contains("was not found"), said);
    }

    /** Returns a job of one rank under plain java. */
    private static Command alone(String classPath) {
        return Command.of(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-cp",
                        classPath + ":" + Command.classPathOf(Survivor.class),
                        Survivor.class.getName(),
                        0,
                        "exit")
                .variable("TANDEM_TRANSPORT", "ucx");
    }

    private Command launched(String hosts, String transports, Object... options) {
        return onLogin(tandem("run", "--transport", "ucx", "-H", hosts)
                .with("-x", "UCX_TLS=" + transports, "-x", "UCX_NET_DEVICES=eth0")
                .with(options)
                .with("-cp", Command.classPathOf(Survivor.class), Survivor.class.getName()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"h1:2,h2 | tcp", "h1:3 | posix,cma"})
    void aKilledRankIsSurvived(String hosts, String transports) {
        try (Running job =
                launched(hosts, transports, "--survive", "--trusted-network").start()) {
            cluster.signal("KILL", awaitRanks(job, 3, 0));

            Outcome outcome = job.await().succeeded();
            assertThat(outcome.stderr()).contains("rank 0 on h1 was killed").containsOnlyOnce("tandem: ");
            assertThat(outcome.stdoutLines())
                    .filteredOn(line -> line.endsWith("failed: [0]"))
                    .hasSize(2);
        }
    }

    @Test
    void aKilledRankEndsAnOrdinaryJob() {
        try (Running job = launched("h1,h2", "tcp", "--trusted-network").start()) {
            cluster.signal("KILL", awaitRanks(job, 2, 1));
            assertThat(failure(job.await())).contains("rank 1 on h2 was killed").doesNotContain("SIGSEGV", "SIGABRT");
        }
    }

    @Test
    void aPulledCableIsSurvived() {
        try (Running job =
                launched("h1,h2,h3", "tcp", "--survive", "--trusted-network").start()) {
            awaitRanks(job, 3, 0);
            cluster.pullCable("h3");
            assertThat(job.await().succeeded().stdoutLines())
                    .filteredOn("left: Group[0, 1], failed: [2]"::equals)
                    .hasSize(2);
        }
    }

    @Test
    void hostsMustTrustTheirNetwork() {
        assertThat(failure(launched("h1,h2", "tcp").run())).contains("not encrypted", "--trusted-network");
    }

    @Test
    void aPeerThatUcxCannotReachIsNamed() {
        assertThat(failure(launched("h1,h2", "tcp", "--trusted-network", "-x", "UCX_NET_DEVICES=lo")
                        .run()))
                .containsPattern("UCX cannot reach rank . on h.")
                .contains("UCX_TLS");
    }

    @Test
    void whatIsMissingIsNamed() {
        String lib = Command.RELEASE.resolve("lib").toString();
        String withoutModule = Command.of("sh", "-c", "ls \"$0\"/*.jar | grep -v tandem-ucx | paste -sd:", lib)
                .run()
                .stdout()
                .strip();
        assertThat(failure(alone(withoutModule).run())).contains("tandem-ucx is not on the class path");
        assertThat(failure(alone(lib + "/*").variable("UCX_TLS", "none").run()))
                .contains("the transport ucx cannot be used", "UCX_TLS");
    }
}
