package io.tandem.launcher.internal.host;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.platform.Platform;
import io.tandem.launcher.internal.rank.Leftovers;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The host that this JVM runs on. Its ranks are this JVM's children. */
public final class LocalHost implements Host {
    /** Ranks exit by themselves when their job ends. One that takes longer may be paused, cut off or still starting. */
    private static final long TIME_TO_HEAR_NS = TimeUnit.MILLISECONDS.toNanos(400);

    private static final Duration STRAY_WRITER_SILENCE = Duration.ofSeconds(1);

    private final @Nullable Consumer<OutputStream> inputFeed;
    private final Platform platform = Platform.create();
    private final List<RankProcess> processes = new ArrayList<>();
    private @Nullable Order running;
    private boolean stopped;

    /** @param inputFeed what writes rank 0's standard input, in a thread of its own; if null, it inherits this JVM's */
    public LocalHost(@Nullable Consumer<OutputStream> inputFeed) {
        this.inputFeed = inputFeed;
    }

    @Override
    public int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Override
    public InetAddress routeTo(List<InetAddress> launcher, int port) {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public List<String> provide(List<Path> classPath) {
        return classPath.stream().map(Path::toString).toList();
    }

    @Override
    public void run(Order order, RankEvents events) {
        List<RankCommands.Command> commands = RankCommands.of(order, cores());
        commands.forEach(command -> events.bound(command.rank(), command.cores()));
        List<Thread> watchers = new ArrayList<>();
        for (RankCommands.Command command : commands) {
            RankProcess process = start(command, order, events);
            if (process != null) {
                watchers.add(Threads.start("watch-" + command.rank(), process::watch));
            }
        }
        watchers.forEach(Threads::join);
        awaitOutput();
    }

    @Override
    public void signal(int number) {
        List<RankProcess> alive =
                startNoMore().stream().filter(RankProcess::isAlive).toList();
        if (number == SIGKILL) {
            alive.forEach(RankProcess::kill);
        } else if (!alive.isEmpty()) {
            try {
                platform.signal(alive.stream().map(RankProcess::handle).toList(), number);
            } catch (IOException cannotSignal) {
                alive.forEach(rank -> rank.handle().destroy());
            }
        }
    }

    @Override
    public void stop() {
        endRanks();
        awaitOutput();
    }

    /** Ends the ranks and clears up after them, without waiting for a reader of their output. */
    public void endRanks() {
        List<RankProcess> ranks = startNoMore();
        Order order = running;
        if (order == null) {
            StartupCache.abandonRecording();
            return;
        }
        long heardNs = System.nanoTime() + TIME_TO_HEAR_NS;
        if (!ranks.stream().allMatch(rank -> rank.endsBy(heardNs))) {
            signal(SIGTERM);
            long deadlineNs = heardNs + TimeUnit.MILLISECONDS.toNanos(order.graceMs());
            ranks.stream().filter(rank -> !rank.endsBy(deadlineNs)).forEach(RankProcess::kill);
        }
        if (!ranks.stream().allMatch(RankProcess::succeeded)) {
            StartupCache.abandonRecording();
            platform.killMarked(Leftovers.JOB_ID + "=" + order.jobId());
        }
        Leftovers.removeSharedMemory(order.jobId());
        platform.clearUp();
    }

    /** All streams at once, since each that a rank's child holds open is given up only after a silence. */
    private void awaitOutput() {
        List<WatchedStream> open =
                started().stream().flatMap(RankProcess::openStreams).toList();
        Threads.inParallel("drain", open, stream -> stream.awaitDoneOrSilence(STRAY_WRITER_SILENCE));
    }

    private synchronized List<RankProcess> startNoMore() {
        stopped = true;
        return started();
    }

    public synchronized boolean ranksHaveEnded() {
        return !processes.isEmpty() && processes.stream().noneMatch(RankProcess::isAlive);
    }

    private synchronized List<RankProcess> started() {
        return List.copyOf(processes);
    }

    private synchronized @Nullable RankProcess start(RankCommands.Command command, Order order, RankEvents events) {
        if (stopped) {
            return null;
        }
        running = order;
        boolean readsInput = command.rank() == 0 && order.readsInput();
        Redirect input = inputFeed == null ? Redirect.INHERIT : Redirect.PIPE;
        try {
            command.builder()
                    .environment()
                    .put(
                            Supervisor.STARTER,
                            String.valueOf(ProcessHandle.current().pid()));
            Redirect nothing = Redirect.from(Redirect.DISCARD.file());
            Process process = platform.start(command.builder().redirectInput(readsInput ? input : nothing));
            Consumer<OutputStream> feed = inputFeed;
            if (readsInput && feed != null) {
                Threads.start("stdin", () -> feed.accept(process.getOutputStream()));
            }
            processes.add(new RankProcess(command.rank(), process, events));
            return processes.getLast();
        } catch (IOException e) {
            throw new LaunchException("cannot start rank " + command.rank(), e);
        }
    }
}
