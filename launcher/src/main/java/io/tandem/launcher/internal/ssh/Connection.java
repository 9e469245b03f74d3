package io.tandem.launcher.internal.ssh;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.WatchedStream;
import io.tandem.launcher.internal.rank.Leftovers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One run of a {@link Carrier}. What it says on standard error is kept, to explain a failure. */
final class Connection {
    private static final int LINES_KEPT = 6;
    private static final Duration LAST_WORDS = Duration.ofMillis(500);
    private static final int COMMAND_NOT_FOUND = 127;
    private static final String OUR_PREFIX = "tandem: ";

    private final Carrier carrier;
    private final Process process;
    private final WatchedStream fromHost;
    private final Wire wire;
    private final Deque<String> lastLines = new ArrayDeque<>();
    private final Thread listener;

    Connection(Carrier carrier) {
        this.carrier = carrier;
        try {
            process = carrier.shell().start();
        } catch (IOException e) {
            throw new LaunchException("cannot start " + carrier.name(), e);
        }
        fromHost = new WatchedStream(process.getInputStream());
        wire = new Wire(fromHost, process.getOutputStream());
        listener = Threads.start("carrier-stderr", this::listen);
    }

    WatchedStream fromHost() {
        return fromHost;
    }

    Wire wire() {
        return wire;
    }

    /** Starts the agent. Whatever a login script prints comes before its first line, and is skipped. */
    void startAgent(Agents job) throws IOException {
        write(job.script(carrier));
        for (String line = wire.line(); !line.equals(Agent.READY); line = wire.line()) {
            if (line.equals(Agent.WANTED)) {
                write(job.agentJar());
            }
        }
    }

    /** Closes the agent's input, and kills the carrier unless it ends within {@code grace}. */
    void end(Duration grace) {
        // In a thread of its own, because a write may never end, and closing waits for it.
        Threads.start("hang-up", this::hangUp);
        if (!Threads.await(() -> process.waitFor(grace))) {
            carrier.askToEnd(process);
            Leftovers.killWithDescendants(process.toHandle());
            Threads.await(() -> process.waitFor(1, TimeUnit.SECONDS));
        }
    }

    boolean wasTurnedAway() {
        return carrier.wasTurnedAway(String.join("\n", lastWords()));
    }

    /** Returns why the connection has ended, and the way out. */
    String explain(String what) {
        List<String> lines = lastWords();
        boolean exited = Threads.await(() -> process.waitFor(LAST_WORDS));
        // srun adds lines of its own about the exit code.
        for (String line : lines) {
            if (line.startsWith(OUR_PREFIX)) {
                return line.substring(OUR_PREFIX.length());
            }
        }
        String said = String.join("\n  ", lines);
        String advice = carrier.advice(said, exited && process.exitValue() == COMMAND_NOT_FOUND);
        String detail = !said.isEmpty() ? ": " + said : exited ? " with exit code " + process.exitValue() : "";
        return what + detail + "\n  " + advice + ".";
    }

    private List<String> lastWords() {
        Threads.join(listener, LAST_WORDS);
        synchronized (lastLines) {
            return List.copyOf(lastLines);
        }
    }

    private void write(byte[] bytes) throws IOException {
        OutputStream toHost = process.getOutputStream();
        toHost.write(bytes);
        toHost.flush();
    }

    private void hangUp() {
        try {
            process.getOutputStream().close();
        } catch (IOException _) {
            // It has gone already.
        }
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
