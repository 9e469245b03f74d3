package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.rank.Leftovers;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The host that this JVM runs on. Its ranks are this JVM's children. */
public final class LocalHost implements Host {
    /** Ranks halt by themselves when their job fails. This is for those that are paused or still starting. */
    private static final long HALT_GRACE_NS = TimeUnit.MILLISECONDS.toNanos(400);

    private final @Nullable Consumer<OutputStream> inputFeed;
    private final List<RankProcess> processes = new ArrayList<>();
    private @Nullable String jobId;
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
        started().forEach(RankProcess::awaitOutput);
    }

    @Override
    public void stop() {
        endRanks();
        started().forEach(RankProcess::awaitOutput);
    }

    /** Ends the ranks and removes their files, without waiting for a reader of their output. */
    public void endRanks() {
        String job;
        synchronized (this) {
            stopped = true;
            job = jobId;
        }
        long deadlineNs = System.nanoTime() + HALT_GRACE_NS;
        started().forEach(process -> process.endBy(deadlineNs));
        if (job != null) {
            Leftovers.removeSharedMemory(job);
        }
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
        jobId = order.jobId();
        boolean readsInput = command.rank() == 0 && order.readsInput();
        Redirect input = inputFeed == null ? Redirect.INHERIT : Redirect.PIPE;
        try {
            Process process = command.builder()
                    .redirectInput(readsInput ? input : Redirect.from(new File("/dev/null")))
                    .start();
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
