package io.tandem.it.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.DockerClient;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.ComposeContainer;
import org.testcontainers.containers.ContainerState;

/** The cluster of {@code docker/}, on the engine that {@code DOCKER_HOST} names and an image of this JVM's own JDK. */
class ComposeTest {
    private static final String BASE = "tandem-test-java";

    @RegisterExtension
    static final ExecutionCondition DOCKER = context -> Needs.check(
            context,
            "test -n \"$DOCKER_HOST\" && docker info && docker compose version",
            "Compose and a Docker engine at DOCKER_HOST");

    @TempDir
    static Path folder;

    private static Outcome documentedCommand;

    /** The documented command also builds the image. Beside this copy of it is the release, so it builds no jar. */
    @BeforeAll
    static void runTheDocumentedCommand() {
        Command.of(Command.CHECKOUT.resolve("scripts/import-java-image"), System.getProperty("java.home"), BASE)
                .run()
                .succeeded();
        Command.of("cp", "-R", Command.CHECKOUT.resolve("docker"), Command.RELEASE + "/.", folder)
                .run()
                .succeeded();
        documentedCommand = Command.of(folder.resolve("docker/cannon"), "--size", 600, "--json")
                .variable("BASE", BASE)
                .run();
    }

    @Test
    void oneCommandRunsCannonOnFourContainers() {
        List<String> reports = documentedCommand.succeeded().stdoutLines().stream()
                .filter(line -> line.startsWith("{"))
                .toList();

        assertThat(reports).hasSize(1);
        JsonObject report = JsonParser.parseString(reports.getFirst()).getAsJsonObject();
        assertThat(report.get("ranks").getAsInt()).isEqualTo(4);
        assertThat(report.get("residual").getAsDouble()).isLessThan(1e-10);
        assertThat(Command.of("docker", "ps", "--all", "--quiet", "--filter", "name=tandem-rank")
                        .run()
                        .stdout())
                .isEmpty();
    }

    @Test
    @Tag("long")
    void aKilledContainerEndsTheOthersAndIsNamed() {
        DockerClient docker = DockerClientFactory.instance().client();
        try (ComposeContainer compose = new ComposeContainer(
                        folder.resolve("docker/compose.yaml").toFile())
                .withPull(false)
                .withEnv("TANDEM_SECRET", "a secret")
                .withEnv("CANNON_ARGUMENTS", "--size 200 --repeat 10000000")) {
            compose.start();
            List<ContainerState> ranks = IntStream.range(0, 4)
                    .mapToObj(rank -> compose.getContainerByServiceName("rank" + rank + "-1")
                            .orElseThrow())
                    .toList();
            assertThat(ranks.getFirst().getContainerInfo().getHostConfig().getShmSize())
                    .isEqualTo(64 << 20);
            awaitMegabyteSent(ranks.get(2));

            docker.killContainerCmd(ranks.get(2).getContainerId()).exec();

            for (ContainerState rank : List.of(ranks.get(0), ranks.get(1), ranks.get(3))) {
                assertThat(docker.waitContainerCmd(rank.getContainerId())
                                .start()
                                .awaitStatusCode(30, SECONDS))
                        .isNotZero();
                assertThat(rank.getLogs()).contains("rank 2 on rank2");
            }
        }
    }

    /** By then the ranks are exchanging blocks. */
    private static void awaitMegabyteSent(ContainerState rank) {
        while (!Command.of("docker", "stats", "--no-stream", "--format", "{{.NetIO}}", rank.getContainerId())
                .run()
                .succeeded()
                .stdout()
                .strip()
                .matches(".*[MG]B")) {
            assertThat(rank.isRunning()).as(rank.getLogs()).isTrue();
        }
    }
}
