package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.output.Channel;
import io.tandem.launcher.internal.rank.Leftovers;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One rank's process, and the threads that carry its output and report its end. */
final class RankProcess {
    private static final int CHUNK_BYTES = 16 << 10;
    private static final long LAST_WORDS_MS = 100;

    private final int rank;
    private final Process process;
    private final RankEvents events;
    private final WatchedStream stdout;
    private final WatchedStream stderr;

    RankProcess(int rank, Process process, RankEvents events) {
        this.rank = rank;
        this.process = process;
        this.events = events;
        stdout = new WatchedStream(process.getInputStream());
        stderr = new WatchedStream(process.getErrorStream());
        Threads.start("stdout-" + rank, () -> carry(stdout, Channel.STDOUT));
        Threads.start("stderr-" + rank, () -> carry(stderr, Channel.STDERR));
    }

    /** Waits for the process to end, and reports it without waiting for a slow reader. */
    void watch() {
        int exitCode = Threads.await(process::waitFor);
        stderr.awaitDone(LAST_WORDS_MS);
        events.exited(rank, exitCode);
    }

    boolean endsBy(long deadlineNs) {
        return Threads.await(() -> process.waitFor(deadlineNs - System.nanoTime(), TimeUnit.NANOSECONDS));
    }

    /** Kills the process, and waits until it has gone. */
    void kill() {
        Leftovers.killWithDescendants(handle());
        Threads.await(() -> process.waitFor(1, TimeUnit.SECONDS));
    }

    /** Signals go through the handle, since Process.destroy would discard the output that is still in the pipes. */
    ProcessHandle handle() {
        return process.toHandle();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    boolean succeeded() {
        return !isAlive() && process.exitValue() == 0;
    }

    Stream<WatchedStream> openStreams() {
        return Stream.of(stdout, stderr).filter(stream -> !stream.awaitDone(0));
    }

    private void carry(WatchedStream stream, Channel channel) {
        byte[] chunk = new byte[CHUNK_BYTES];
        try (stream) {
            for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
                events.output(rank, channel, Arrays.copyOf(chunk, count));
            }
        } catch (IOException e) {
            // Nobody else reads this pipe, so a rank that went on would block on it for good.
            Leftovers.killWithDescendants(process.toHandle());
        } finally {
            stream.markDone();
        }
    }
}
