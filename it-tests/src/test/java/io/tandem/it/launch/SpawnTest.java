package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.Port;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Spawn;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class SpawnTest {
    /** Spawns copies of itself, each of which says what it was given. */
    static final class Family {
        static void main(String[] arguments) {
            try (Session session = Tandem.open()) {
                Communicator world = session.world();
                Intercommunicator parent = session.parent().orElse(null);
                if (parent != null) {
                    System.out.println(parent.merge(true).rank() + " is " + world.rank() + " of " + world.size() + " "
                            + List.of(arguments) + " " + System.getProperty("value"));
                }
                switch (arguments[0]) {
                    case "two" ->
                        world.spawn(
                                        1,
                                        Spawn.of(2, Family.class, "a b", "$HOME"),
                                        Spawn.of(1, "-Dvalue=own", Family.class.getName(), "one"))
                                .merge(false);
                    case "one" -> {
                        // The others of its world do not take part.
                        session.self()
                                .spawn(0, Spawn.of(1, Family.class, "grandchild"))
                                .merge(false);
                    }
                    case "shy" -> world.spawn(0, Spawn.of(1, Shy.class));
                    case "faults" -> tryFaults(world);
                    case "doomed" ->
                        world.spawn(0, Spawn.of(1, Family.class, "throw"))
                                .merge(false)
                                .recv(Span.EMPTY, 1, 0);
                    case "throw" -> throw new ArithmeticException("as planned");
                    default -> {}
                }
            }
        }

        private static void tryFaults(Communicator world) {
            for (Spawn spawn : List.of(
                    Spawn.of(1, "no.Such"),
                    Spawn.of(1, Family.class).on("elsewhere"),
                    Spawn.of(1, "-n", "2", "Main"),
                    Spawn.of(2, Shy.class))) {
                try {
                    world.spawn(0, spawn);
                } catch (TandemException e) {
                    System.out.println(e.reason() + " " + e.getMessage());
                }
            }
        }
    }

    static final class Shy {
        static void main() {}
    }

    /** With "serve" it publishes a port, and otherwise connects to that. */
    static final class Service {
        static void main(String[] arguments) {
            try (Session session = Tandem.open();
                    Port port = arguments.length > 0 && session.rank() == 0 ? session.openPort() : null) {
                if (port != null) {
                    session.publish("counting", port.name());
                    System.out.println("published");
                }
                Intercommunicator other = arguments.length > 0
                        ? session.world().accept(port, 0)
                        : session.world().connect(session.lookUp("counting").orElseThrow(), 0);
                System.out.println("together " + other.merge(false).allreduce(1, Reduction.SUM));
            }
        }
    }

    @Test
    void spawnedRanksGetTheirArgumentsAndMaySpawnInTurn() {
        Outcome outcome = tandemRun(Family.class, "-n", 2, "--tag-output", "-Dvalue=inherited")
                .with("two")
                .run()
                .succeeded();

        assertThat(outcome.stderr()).isEmpty();
        assertThat(outcome.stdoutLines())
                .containsExactlyInAnyOrder(
                        "[2] 2 is 0 of 3 [a b, $HOME] inherited",
                        "[3] 3 is 1 of 3 [a b, $HOME] inherited",
                        "[4] 4 is 2 of 3 [one] own",
                        "[5] 1 is 0 of 1 [grandchild] inherited");
    }

    @Test
    void aSpawnThatComesToNothingFailsOnlyItsCall() {
        Outcome outcome = tandemRun(Family.class, "-n", 2).with("faults").run().succeeded();

        for (String cause : List.of(
                "no.Such",
                "elsewhere is none of the launcher's hosts",
                "-n is an option of the launcher's",
                "without opening a session")) {
            assertThat(outcome.stdoutLines())
                    .filteredOn(line -> line.startsWith("JOIN_FAILED") && line.contains(cause))
                    .as("%s in %s", cause, outcome)
                    .hasSize(2);
        }
    }

    @Test
    void aSpawnedProgramThatNeverJoinedIsNoSurvivor() {
        assertThat(tandemRun(Family.class, "-n", 1, "--survive")
                        .with("shy")
                        .run()
                        .exitCode())
                .isOne();
    }

    @Test
    void aSpawnedRanksFailureEndsAllAndIsNamed() {
        Outcome outcome = tandemRun(Family.class, "-n", 1).with("doomed").run();

        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.stderr())
                .startsWith("tandem: in spawned job 1 ")
                .contains("ArithmeticException: as planned");
    }

    @Test
    void twoLaunchersWithOneSecretConnectTheirJobs() {
        String secret = UUID.randomUUID().toString();
        try (Running server = tandemRun(Service.class, "-n", 2, "--interface", "127.0.0.1")
                .variable("TANDEM_SECRET", secret)
                .with("serve")
                .start()) {
            server.awaitLines(1, "published");

            Outcome client = tandemRun(Service.class, "-n", 1)
                    .variable("TANDEM_SECRET", secret)
                    .run()
                    .succeeded();

            assertThat(client.stdoutLines()).containsExactly("together 3");
            assertThat(server.await().succeeded().stderr()).isEmpty();
        }
    }
}
