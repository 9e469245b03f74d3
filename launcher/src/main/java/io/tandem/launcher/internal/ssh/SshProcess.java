package io.tandem.launcher.internal.ssh;

import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.rank.Leftovers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One run of ssh. What it says on standard error is kept, to explain a failure. */
final class SshProcess {
    private static final int LINES_KEPT = 6;
    private static final Duration LAST_WORDS = Duration.ofMillis(500);
    private static final int COMMAND_NOT_FOUND = 127;
    private static final String OUR_PREFIX = "tandem: ";

    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("Could not resolve hostname", "Check the name's spelling, or give the host's address"),
            Map.entry(
                    "Permission denied (",
                    "Tandem asks for no password: install your key with 'ssh-copy-id HOST', or load it with ssh-add"),
            Map.entry("Host key verification failed", "Run 'ssh HOST' once by hand, and check the host's key"),
            Map.entry("connect to host", "Check that the host is up and runs sshd, and that no firewall blocks it"),
            Map.entry("not responding", "Check the host and its network"));

    private final Process process;
    private final String destination;
    private final Deque<String> lastLines = new ArrayDeque<>();
    private final Thread listener;

    SshProcess(Process process, String destination) {
        this.process = process;
        this.destination = destination;
        listener = Threads.start("ssh-stderr", this::listen);
    }

    InputStream fromHost() {
        return process.getInputStream();
    }

    OutputStream toHost() {
        return process.getOutputStream();
    }

    /** Kills ssh unless it ends within {@code grace}. */
    void end(Duration grace) {
        if (!Threads.await(() -> process.waitFor(grace))) {
            Leftovers.killWithDescendants(process.toHandle());
            Threads.await(() -> process.waitFor(1, TimeUnit.SECONDS));
        }
    }

    /** Returns why the connection has ended, and the way out. */
    String explain(String what) {
        Threads.join(listener, LAST_WORDS);
        boolean exited = Threads.await(() -> process.waitFor(LAST_WORDS));
        List<String> lines;
        synchronized (lastLines) {
            lines = List.copyOf(lastLines);
        }
        if (!lines.isEmpty() && lines.getLast().startsWith(OUR_PREFIX)) {
            return lines.getLast().substring(OUR_PREFIX.length());
        }
        String said = String.join("\n  ", lines);
        String advice = ADVICE.stream()
                .filter(entry -> said.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(
                        exited && process.exitValue() == COMMAND_NOT_FOUND
                                ? "Install an ssh client, or name one with --ssh"
                                : "Check that 'ssh HOST true' works and asks nothing");
        String detail = !said.isEmpty() ? ": " + said : exited ? " with exit code " + process.exitValue() : "";
        return what + detail + "\n  " + advice.replace("HOST", destination) + ".";
    }

    private void listen() {
        try (BufferedReader stderr = process.errorReader()) {
            for (String line = stderr.readLine(); line != null; line = stderr.readLine()) {
                keep(line.strip());
            }
        } catch (IOException e) {
            keep("its standard error cannot be read: " + e.getMessage());
        }
    }

    private void keep(String line) {
        synchronized (lastLines) {
            if (!line.isEmpty()) {
                lastLines.addLast(line);
            }
            if (lastLines.size() > LINES_KEPT) {
                lastLines.removeFirst();
            }
        }
    }
}
