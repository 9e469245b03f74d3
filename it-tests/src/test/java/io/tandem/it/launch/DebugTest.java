package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ranks of one job that are started differently. */
@Tag("long")
class DebugTest {
    static final class First {
        static void main(String[] arguments) {
            describe("first", arguments);
        }
    }

    static final class Second {
        static void main(String[] arguments) {
            describe("second", arguments);
        }
    }

    private static void describe(String program, String[] arguments) {
        System.out.println("opening");
        try (Session session = Tandem.open()) {
            long ranks = session.world().allreduce(1L, Reduction.SUM);
            System.out.println(session.rank() + "/" + ranks + " " + program + List.of(arguments) + " "
                    + System.getProperty("mark") + " " + System.getProperty("tandem.mpi.appnum"));
        }
    }

    @Test
    void twoProgramsMakeOneWorldAndEachRankWritesItsOwnLog(@TempDir Path folder) {
        Outcome outcome = tandemRun(First.class, "-n", 2, "-Dmark=a{rank}", "-Xlog:gc:file=gc-{rank}.log")
                .with("x", "\\:", ":", "-Dmark=b{rank}", Second.class.getName(), "y")
                .in(folder)
                .run()
                .succeeded();
        assertThat(outcome.stdout().lines().filter(line -> line.contains("/")))
                .containsExactlyInAnyOrder("0/3 first[x, :] a0 null", "1/3 first[x, :] a1 null", "2/3 second[y] b2 1");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("gc-0.log", "gc-1.log", "gc-2.log");
    }

    /** The other rank would otherwise give up a millisecond after it has begun to open. */
    @Test
    void theJobWaitsUntilADebuggerLetsItsRankGoOn() throws Exception {
        try (Running job = tandemRun(First.class, "-n", 2, "--debug", "1:0")
                .variable("TANDEM_JOIN_TIMEOUT", 0.001)
                .start()) {
            assertThat(job.awaitLines(1, "opening")).hasSize(1);
            String port =
                    job.awaitLines(1, "Listening for transport").getFirst().replaceAll(".* ", "");
            attach(port).dispose();
            Outcome outcome = job.await().succeeded();
            assertThat(outcome.stdout()).contains("0/2 first", "1/2 first");
            assertThat(outcome.stderr()).contains("rank 1 on", "will wait for a debugger");
        }
    }

    @Test
    void aRankThatTheJobLacksIsRefused() {
        Outcome outcome = tandemRun(First.class, "-n", 2, "--debug", 2).run();
        assertThat(outcome.exitCode()).isNotZero();
        assertThat(outcome.stderr()).contains("--debug names rank 2, but the job's last rank is 1");
    }

    /** Returns once the JVM has stopped before its program. */
    private static VirtualMachine attach(String port) throws Exception {
        AttachingConnector sockets = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.name().equals("com.sun.jdi.SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = sockets.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(port);
        VirtualMachine rank = sockets.attach(arguments);
        rank.eventQueue().remove();
        return rank;
    }
}
