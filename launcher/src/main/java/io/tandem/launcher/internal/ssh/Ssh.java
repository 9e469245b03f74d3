package io.tandem.launcher.internal.ssh;

import io.tandem.launcher.internal.host.Debuggee;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reaches a host through ssh.
 *
 * @param command a shell command, which is given the destination and then what to run there
 */
public record Ssh(String command, String destination) implements Carrier {
    /** No prompt, which parallel connections would garble; and a pulled cable shows within 20 s. */
    private static final List<String> OPTIONS = List.of(
            "-T", "-oBatchMode=yes", "-oConnectTimeout=15", "-oServerAliveInterval=5", "-oServerAliveCountMax=3");

    private static final Pattern OPEN_SSH = Pattern.compile("(?s)\\s*(\\S*/)?ssh(\\s.*)?");

    /** All that a client sees of MaxStartups. */
    private static final Pattern DROPPED = Pattern.compile("Connection (closed|reset) by|MaxStartups");

    /** Behind a jump host, other failures end in a closed connection too. */
    private static final Pattern OTHER_CAUSE = Pattern.compile(
            "open failed|forwarding failed|denied|verification failed|Could not resolve|connect to host");

    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("Could not resolve hostname", "Check the name's spelling, or give the host's address"),
            Map.entry(
                    "Permission denied (",
                    "Tandem asks for no password: install your key with 'ssh-copy-id HOST', or load it with ssh-add"),
            Map.entry("Host key verification failed", "Run 'ssh HOST' once by hand, and check the host's key"),
            Map.entry("connect to host", "Check that the host is up and runs sshd, and that no firewall blocks it"),
            Map.entry("not responding", "Check the host and its network"));

    @Override
    public String name() {
        return "ssh";
    }

    @Override
    public ProcessBuilder shell() {
        String shell = "trap '' HUP INT TERM; exec " + command + " \"$@\"";
        // The user's own options come first, and ssh keeps the first value that it is given.
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", shell, "sh"));
        if (OPEN_SSH.matcher(command).matches()) {
            words.addAll(OPTIONS);
        }
        // A single word means the same to every login shell.
        words.addAll(List.of(destination, "sh"));
        return new ProcessBuilder(words);
    }

    @Override
    public Map<String, String> variables() {
        return Map.of();
    }

    @Override
    public Duration patience() {
        return Duration.ofSeconds(25);
    }

    @Override
    public boolean wasTurnedAway(String said) {
        return DROPPED.matcher(said).find() && !OTHER_CAUSE.matcher(said).find();
    }

    /** The end of its connection ends the agent. */
    @Override
    public void askToEnd(Process process) {}

    @Override
    public String advice(String said, boolean notFound) {
        return ADVICE.stream()
                .filter(entry -> said.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(
                        notFound
                                ? "Install an ssh client, or name one with --ssh"
                                : "Check that 'ssh HOST true' works and asks nothing")
                .replace("HOST", destination);
    }

    @Override
    public String debugger(String port) {
        return OPEN_SSH.matcher(command).matches()
                ? command + " -fNL " + port + ":127.0.0.1:" + port + " " + destination + "; " + Debuggee.attach(port)
                : Debuggee.attach(port) + ", on that host";
    }
}
