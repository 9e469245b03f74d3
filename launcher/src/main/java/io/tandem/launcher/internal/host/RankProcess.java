package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.output.Channel;
import io.tandem.launcher.internal.rank.Leftovers;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** One rank's process, and the threads that carry its output and report its end. */
final class RankProcess {
    private static final int CHUNK_BYTES = 16 << 10;
    private static final long LAST_WORDS_MS = 100;
    private static final Duration STRAY_WRITER_SILENCE = Duration.ofSeconds(1);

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

    /** Kills the process unless it has ended by the deadline, and waits until it has gone. */
    void endBy(long deadlineNs) {
        if (!Threads.await(() -> process.waitFor(deadlineNs - System.nanoTime(), TimeUnit.NANOSECONDS))) {
            // Through the handle, since Process.destroy would discard the output that is still in the pipes.
            Leftovers.killWithDescendants(process.toHandle());
            Threads.await(() -> process.waitFor(1, TimeUnit.SECONDS));
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void awaitOutput() {
        stdout.awaitDoneOrSilence(STRAY_WRITER_SILENCE);
        stderr.awaitDoneOrSilence(STRAY_WRITER_SILENCE);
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
