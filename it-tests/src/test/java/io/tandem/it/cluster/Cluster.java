package io.tandem.it.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The hosts of {@code scripts/with-hosts}, for one test class: login, and h1 to h3 behind ssh. After each test it
 * undoes what the test changed, and checks that no JVM and no shared-memory file is left on any host.
 */
final class Cluster implements ExecutionCondition, BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    static final String LOGIN = "login";
    static final List<String> HOSTS = List.of(LOGIN, "h1", "h2", "h3");

    /** For each host, a process whose namespaces make up that host. */
    private final Map<String, Long> residents = new HashMap<>();

    private final List<Command> undo = new ArrayList<>();
    private final String scriptName;
    private final String commands;
    private final String packages;
    private Process script;

    private Cluster(String scriptName, String commands, String packages) {
        this.scriptName = scriptName;
        this.commands = commands;
        this.packages = packages;
    }

    static Cluster withSsh() {
        return new Cluster("with-hosts", "ssh ip nsenter pgrep", "openssh-server, iproute2 and procps");
    }

    /** The same hosts with slurmd in place of sshd. */
    static Cluster withSlurm() {
        return new Cluster(
                "with-slurm",
                "ssh ip nsenter pgrep script strace slurmctld slurmd srun munged",
                "openssh-server, iproute2, procps, strace, slurm-wlm and munge");
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        String needs = "test -x /usr/sbin/sshd && type " + commands + " && unshare --net --pid --fork true";
        return Needs.check(context, needs, "root, network namespaces, " + packages);
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        // The cluster lasts until cat's input ends, as it also does if this JVM dies.
        String withHosts = Command.CHECKOUT.resolve("scripts/" + scriptName).toString();
        script = new ProcessBuilder(withHosts, "3", "sh", "-c", "echo ready; exec cat")
                .redirectErrorStream(true)
                .start();
        assertThat(script.inputReader(UTF_8).readLine()).isEqualTo("ready");
        ProcessHandle init =
                script.children().flatMap(ProcessHandle::children).findFirst().orElseThrow();
        for (ProcessHandle resident : init.children().toList()) {
            Outcome name = Command.of("nsenter", "--target", resident.pid(), "--uts", "hostname")
                    .run();
            residents.put(name.succeeded().stdout().strip(), resident.pid());
        }
        assertThat(residents).containsOnlyKeys(HOSTS);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try {
            while (!undo.isEmpty()) {
                undo.removeLast().run().succeeded();
            }
            // An agent that was still starting when its job ended can only notice once it runs.
            assertNothingLeftWithin(Duration.ofSeconds(4));
        } finally {
            for (String pid : jvms()) {
                on(LOGIN, Command.of("kill", "-KILL", pid)).run();
            }
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        script.getOutputStream().close();
        script.waitFor();
    }

    /** Moves a command to a host, without ssh. */
    Command on(String host, Command command) {
        return command.under("nsenter", "--target", residents.get(host), "--net", "--mount", "--uts", "--pid");
    }

    String shell(String host, String script) {
        return on(host, Command.of("sh", "-ec", script)).run().succeeded().stdout();
    }

    /** Changes a host until the test ends. */
    void change(String host, String script, String undoScript) {
        shell(host, script);
        undo.add(on(host, Command.of("sh", "-ec", undoScript)));
    }

    /** Covers a folder with an empty one that only this host sees. */
    void hide(String host, Path folder) {
        on(host, Command.of("mount", "-t", "tmpfs", "tmpfs", folder)).run().succeeded();
        undo.add(on(host, Command.of("umount", "--lazy", folder)));
    }

    /** Lets every host send TCP only from or to ssh's port and the given ones. Others meet {@code action}. */
    void firewall(String openPorts, String action) {
        for (String host : HOSTS) {
            change(
                    host,
                    """
                    for ports in 22 %s; do for end in sport dport; do
                      ip rule add priority 10 ipproto tcp $end $ports lookup main
                    done; done
                    ip rule add priority 20 ipproto tcp %s\
                    """.formatted(openPorts, action),
                    "for priority in 10 10 10 10 20; do ip rule del priority $priority; done");
        }
    }

    void pullCable(String host) {
        change(LOGIN, "ip link set to-" + host + " down", "ip link set to-" + host + " up");
    }

    /** Signals a process by the number that it has inside the cluster. */
    void signal(String signal, String pid) {
        shell(LOGIN, "kill -" + signal + " " + pid);
    }

    void assertNothingLeftWithin(Duration limit) {
        assertThat(onceEmptyOrAfter(limit, this::jvms)).as("JVMs left").isEmpty();
        for (String host : HOSTS) {
            assertThat(Path.of("/proc/" + residents.get(host) + "/root/dev/shm"))
                    .as(host)
                    .isEmptyDirectory();
        }
    }

    private List<String> jvms() {
        return on(LOGIN, Command.of("pgrep", "--exact", "--runstates", "R,S,D,T", "java"))
                .run()
                .stdoutLines();
    }

    private static List<String> onceEmptyOrAfter(Duration limit, Supplier<List<String>> look) {
        long deadlineNs = System.nanoTime() + limit.toNanos();
        List<String> found = look.get();
        while (!found.isEmpty() && System.nanoTime() - deadlineNs < 0) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            found = look.get();
        }
        return found;
    }
}
