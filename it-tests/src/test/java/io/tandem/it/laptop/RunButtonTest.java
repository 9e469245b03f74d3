package io.tandem.it.laptop;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A program under plain {@code java}, as an IDE starts it. */
@Tag("long")
class RunButtonTest {
    private static final String CLASS_PATH = Command.RELEASE.resolve("lib") + File.separator + "*" + File.pathSeparator
            + Command.classPathOf(Programs.class);

    private static Outcome exits(String when) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return Command.of(java, "-cp", CLASS_PATH, Programs.Exits.class.getName(), when)
                .run();
    }

    @Test
    void oneRanksExitWaitsForTheOthers() {
        Outcome outcome = exits("late").succeeded();

        assertThat(outcome.stdoutLines()).containsExactly("rank 0", "rank 1");
        assertThat(outcome.stderr()).isEmpty();
    }

    @Test
    void anExitInTheMiddleEndsTheJobWithItsCode() {
        Outcome outcome = exits("early");

        assertThat(outcome.exitCode()).isEqualTo(3);
        assertThat(outcome.stderr()).contains("rank 0 called System.exit without closing its session");
    }

    /** As an IDE does, the debugger knows the class by its name alone. */
    @Test
    void aBreakpointStopsEveryRank() throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("options").setValue("-cp \"" + CLASS_PATH + "\"");
        arguments.get("main").setValue("io.tandem.Tandem -n 3 " + Programs.Echo.class.getName());
        VirtualMachine jvm = connector.launch(arguments);
        try {
            ClassPrepareRequest loads = jvm.eventRequestManager().createClassPrepareRequest();
            loads.addClassFilter(Programs.Echo.class.getName());
            loads.enable();

            assertThat(threadsStoppedInMain(jvm)).containsExactlyInAnyOrder("rank 0", "rank 1", "rank 2");
            assertThat(jvm.process().waitFor()).isZero();
        } finally {
            jvm.process().destroyForcibly();
        }
    }

    private static List<String> threadsStoppedInMain(VirtualMachine jvm) throws InterruptedException {
        List<String> threads = new ArrayList<>();
        while (true) {
            EventSet events = jvm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent load) {
                    jvm.eventRequestManager()
                            .createBreakpointRequest(load.referenceType()
                                    .methodsByName("main")
                                    .getFirst()
                                    .location())
                            .enable();
                } else if (event instanceof BreakpointEvent stop) {
                    threads.add(stop.thread().name());
                } else if (event instanceof VMDisconnectEvent) {
                    return threads;
                }
            }
            if (events.suspendPolicy() != EventRequest.SUSPEND_NONE) {
                events.resume();
            }
        }
    }
}
