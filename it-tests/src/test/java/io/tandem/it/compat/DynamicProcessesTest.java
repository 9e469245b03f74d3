package io.tandem.it.compat;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.util.Arrays;
import java.util.UUID;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class DynamicProcessesTest {
    /** Knows only package {@code mpi}. Its first argument chooses what it does. */
    static final class Program {
        private static final Intracomm WORLD = MPI.COMM_WORLD;
        private static final String NAME = Program.class.getName();

        static void main(String[] arguments) throws MPIException {
            switch (MPI.Init(arguments)[0]) {
                case "spawn" -> spawn();
                case "several" -> spawnSeveral();
                case "child" -> answer(arguments[1]);
                case "missing" -> WORLD.spawn("java", new String[] {"no.Such"}, 1, MPI.INFO_NULL, 0, null);
                case "serve" -> serve(WORLD, () -> System.out.println("published"));
                case "call" -> call(WORLD);
                case "halves" -> connectHalves();
                case "names" -> misuseNames();
                default -> throw new IllegalArgumentException(arguments[0]);
            }
            MPI.Finalize();
        }

        private static void spawn() throws MPIException {
            int[] codes = {-1, -1};
            Info info = new Info();
            info.set("host", "localhost, " + MPI.getProcessorName());
            String[] argv = {"-cp", ".", "-Dvalue=given", NAME, "child", "a b"};
            greet(
                    WORLD.getRank() == 1
                            ? WORLD.spawn("/usr/bin/java", argv, 2, info, 1, codes)
                            : WORLD.spawn(null, null, 0, MPI.INFO_NULL, 1, codes));
            System.out.println("codes " + Arrays.toString(codes));
        }

        private static void spawnSeveral() throws MPIException {
            greet(WORLD.spawnMultiple(
                    new String[] {NAME, "java"},
                    new String[][] {{"child", "first"}, {NAME, "child", "second"}},
                    new int[] {1, 1},
                    new Info[] {MPI.INFO_NULL, MPI.INFO_NULL},
                    0,
                    null));
        }

        private static void greet(Intercomm children) throws MPIException {
            children.bcast(new int[] {42}, 1, MPI.INT, WORLD.getRank() == 0 ? MPI.ROOT : MPI.PROC_NULL);
            rankAmongAllButTheFirst(children, false);
            children.disconnect();
        }

        private static void answer(String argument) throws MPIException {
            Intercomm parent = Intercomm.getParent();
            int[] greeting = new int[1];
            parent.bcast(greeting, 1, MPI.INT, 0);
            int rank = rankAmongAllButTheFirst(parent, true);
            parent.disconnect();
            System.out.println("%d got %d, %s, %s as program %s, orphan %b"
                    .formatted(
                            rank,
                            greeting[0],
                            argument,
                            System.getProperty("value"),
                            WORLD.getAttr(MPI.APPNUM),
                            Intercomm.getParent().isNull()));
        }

        private static int rankAmongAllButTheFirst(Intercomm across, boolean high) throws MPIException {
            Intracomm all = across.merge(high);
            Intracomm rest = all.create(all.getGroup().excl(new int[] {0}));
            all.disconnect();
            if (rest.isNull()) {
                return MPI.UNDEFINED;
            }
            int rank = rest.getRank();
            rest.disconnect();
            return rank;
        }

        private interface Step {
            void run() throws MPIException;
        }

        private static void serve(Intracomm comm, Step oncePublished) throws MPIException {
            String port = Intracomm.openPort();
            Intracomm.publishName("sums", port);
            oncePublished.run();
            sum(comm.accept(port, 0));
            Intracomm.unpublishName("sums", port);
            Intracomm.closePort(port);
        }

        private static void call(Intracomm comm) throws MPIException {
            sum(comm.connect(comm.getRank() == 0 ? Intracomm.lookupName("sums") : null, 0));
        }

        private static void connectHalves() throws MPIException {
            Intracomm half = WORLD.split(Math.min(WORLD.getRank(), 1), 0);
            if (WORLD.getRank() == 0) {
                serve(half, WORLD::barrier);
            } else {
                WORLD.barrier();
                call(half);
            }
        }

        private static void misuseNames() throws MPIException {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);
            String port = Intracomm.openPort();
            Step[] steps = {
                () -> Intracomm.lookupName("sums"),
                () -> Intracomm.publishName("sums", port),
                () -> Intracomm.unpublishName("sums", "another port"),
                () -> Intracomm.unpublishName("sums", port),
                () -> Intracomm.unpublishName("sums", port),
                () -> Intracomm.closePort(port + "\r\n"),
                () -> WORLD.accept(port, 0),
                () -> WORLD.connect(port, 0)
            };
            for (Step step : steps) {
                try {
                    step.run();
                    System.out.println("done");
                } catch (MPIException e) {
                    System.out.println(e.getMessage().split(":", 2)[0]);
                }
            }
        }

        private static void sum(Intercomm across) throws MPIException {
            int[] others = new int[1];
            across.allReduce(new int[] {1}, others, 1, MPI.INT, MPI.SUM);
            System.out.println("met " + others[0]);
            across.disconnect();
        }
    }

    private static Command run(int ranks, String choice) {
        return tandemRun(Program.class, "-np", ranks, "--interface", "127.0.0.1")
                .with(choice);
    }

    @Test
    void theCommandJavaTakesItsUsualWords() {
        Outcome outcome = run(2, "spawn").run().succeeded();

        assertThat(outcome.stderr()).isEmpty();
        assertThat(outcome.stdoutLines())
                .containsExactlyInAnyOrder(
                        "codes [0, 0]",
                        "codes [0, 0]",
                        "1 got 42, a b, given as program 0, orphan true",
                        "2 got 42, a b, given as program 0, orphan true");
    }

    @Test
    void severalProgramsMakeOneWorld() {
        assertThat(run(1, "several").run().succeeded().stdoutLines())
                .containsExactlyInAnyOrder(
                        "0 got 42, first, null as program 0, orphan true",
                        "1 got 42, second, null as program 1, orphan true");
    }

    @Test
    void aClassThatIsMissingEndsTheJobWithItsName() {
        Outcome outcome = run(1, "missing").run();

        assertThat(outcome.exitCode()).isEqualTo(MPI.ERR_SPAWN);
        assertThat(outcome.stderr()).containsPattern("MPI_ERR_SPAWN: .*no.Such");
    }

    @Test
    void twoPartsOfOneJobConnectWithoutASecretOfTheUsers() {
        assertThat(run(3, "halves").run().succeeded().stdoutLines())
                .containsExactlyInAnyOrder("met 2", "met 1", "met 1");
    }

    @Test
    void aNameOrPortThatIsGoneHasItsOwnErrorClass() {
        assertThat(String.join(" ", run(1, "names").run().succeeded().stdoutLines()))
                .isEqualTo("MPI_ERR_NAME done MPI_ERR_SERVICE done MPI_ERR_SERVICE done MPI_ERR_PORT MPI_ERR_PORT");
    }

    @Test
    void twoJobsMeetByAPublishedName() {
        String secret = UUID.randomUUID().toString();
        try (Running server = run(1, "serve").variable("TANDEM_SECRET", secret).start()) {
            server.awaitLines(1, "published");

            Outcome client =
                    run(2, "call").variable("TANDEM_SECRET", secret).run().succeeded();

            assertThat(client.stdoutLines()).containsExactly("met 1", "met 1");
            assertThat(server.await().succeeded().stdoutLines()).contains("met 2");
        }
    }
}
