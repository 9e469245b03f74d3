package io.tandem.internal.file;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tandem.Communicator;
import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.Request;
import io.tandem.SharedFile;
import io.tandem.Span;
import io.tandem.Window;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link SharedFile}. It checks each call, and chooses the thread and the way that serve it. */
public final class OpenFile implements SharedFile {
    private enum Call {
        READ("read", false, true),
        WRITE("write", true, true),
        IREAD("iread", false, false),
        IWRITE("iwrite", true, false),
        READ_ALL("readAll", false, true),
        WRITE_ALL("writeAll", true, true),
        IREAD_ALL("ireadAll", false, false),
        IWRITE_ALL("iwriteAll", true, false);

        final String text;
        final boolean writes;
        final boolean blocks;

        Call(String text, boolean writes, boolean blocks) {
            this.text = text;
            this.writes = writes;
            this.blocks = blocks;
        }
    }

    /** A program uses one layout for many calls, and a long one takes time to flatten. */
    private record KnownLayout(@Nullable Layout layout, Tiling tiling) {}

    private final Communicator ranks;
    private final Path name;
    private final Disk disk;
    private final Set<StandardOpenOption> options;
    private final @Nullable Draft draft;

    /** There are two, so that an access of this rank alone never waits behind one that needs the others. */
    private final Backlog own;

    private final Backlog collective;
    private volatile KnownLayout known = new KnownLayout(null, Tiling.of(null));

    /** While accesses are atomic: an empty window, for rank 0's lock. */
    private volatile @Nullable Window turns;

    private volatile boolean closed;

    OpenFile(Communicator ranks, Path name, Disk disk, Set<StandardOpenOption> options, @Nullable Draft draft) {
        this.ranks = ranks;
        this.name = name;
        this.disk = disk;
        this.options = options;
        this.draft = draft;
        own = new Backlog(ranks, () -> true);
        collective = new Backlog(ranks, disk::isBusy);
    }

    @Override
    public Path path() {
        return disk.path();
    }

    @Override
    public long read(Span into, FileRegion region) {
        return alone(access(into, region, Call.READ), false);
    }

    @Override
    public void write(Span data, FileRegion region) {
        alone(access(data, region, Call.WRITE), true);
    }

    @Override
    public Request iread(Span into, FileRegion region) {
        Access access = access(into, region, Call.IREAD);
        return own.start("iread of " + name, () -> alone(access, false));
    }

    @Override
    public Request iwrite(Span data, FileRegion region) {
        Access access = access(data, region, Call.IWRITE);
        return own.start("iwrite of " + name, () -> alone(access, true));
    }

    @Override
    public long readAll(Span into, FileRegion region) {
        collective.drain();
        return prepareTogether(into, region, Call.READ_ALL).getAsLong();
    }

    @Override
    public void writeAll(Span data, FileRegion region) {
        collective.drain();
        var _ = prepareTogether(data, region, Call.WRITE_ALL).getAsLong();
    }

    @Override
    public Request ireadAll(Span into, FileRegion region) {
        return collective.start("ireadAll of " + name, prepareTogether(into, region, Call.IREAD_ALL));
    }

    @Override
    public Request iwriteAll(Span data, FileRegion region) {
        return collective.start("iwriteAll of " + name, prepareTogether(data, region, Call.IWRITE_ALL));
    }

    /** Writes any number of checked transfers in one collective access. */
    public void writeAll(List<Transfer> transfers) {
        together(afterRequests(), transfers, true);
    }

    @Override
    public long size() {
        requireOpen();
        try {
            return disk.size();
        } catch (IOException e) {
            throw Trouble.exception(name, e);
        }
    }

    @Override
    public void resize(long bytes) {
        JointSteps steps = afterRequests();
        steps.requireAlike("the new size", Long.toString(bytes));
        requireOption(WRITE, "resize");
        if (bytes < 0) {
            throw new IllegalArgumentException(name + " cannot have a size of " + bytes);
        }
        steps.onFirstRank(() -> disk.resize(bytes));
    }

    @Override
    public void setAtomic(boolean atomic) {
        afterRequests().requireAlike("atomic", Boolean.toString(atomic));
        if (!atomic) {
            endTurns();
        } else if (turns == null) {
            turns = ranks.createWindow(Span.of(new byte[0]));
        }
    }

    @Override
    public void sync() {
        afterRequests().attempt(this::flush).settle();
    }

    @Override
    public void commit() {
        if (draft == null) {
            throw new IllegalStateException(name + " has nothing to commit, since it was not opened by replace");
        }
        sync();
        new JointSteps(ranks, name).onFirstRank(draft::publish);
        close();
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        JointSteps steps = afterRequests();
        closed = true;
        try (Communicator _ = ranks;
                Closeable _ = this::letGo) {
            endTurns();
            steps.attempt(disk::close).settle();
            if (options.contains(DELETE_ON_CLOSE)) {
                steps.onFirstRank(() -> Files.deleteIfExists(name));
            }
        } catch (IOException e) {
            throw Trouble.exception(name, e);
        }
    }

    @Override
    public String toString() {
        return "SharedFile[" + name + "]";
    }

    /** This rank's part of closing, which it does even if the job has failed. */
    private void letGo() throws IOException {
        disk.close();
        if (draft != null) {
            draft.discard();
        }
    }

    private void endTurns() {
        Window window = turns;
        turns = null;
        if (window != null) {
            window.close();
        }
    }

    private void flush() throws IOException {
        if (options.contains(WRITE)) {
            disk.force();
        }
    }

    private JointSteps afterRequests() {
        requireOpen();
        own.drain();
        collective.drain();
        return new JointSteps(ranks, name);
    }

    @SuppressWarnings("ReferenceEquality") // Layouts have no other equality.
    private Access access(Span span, FileRegion region, Call call) {
        requireOpen();
        boolean writes = call.writes;
        requireOption(writes ? WRITE : READ, call.text);
        MemorySpan memory = writes ? Buffers.source(span, call.text) : Buffers.target(span, call.text);
        if (!call.blocks) {
            Buffers.shared(memory, call.text);
        }
        KnownLayout last = known;
        if (last.layout != region.layout() && region.layout() != null) {
            last = new KnownLayout(region.layout(), Tiling.of(region.layout()));
            known = last;
        }
        return new Access(memory, region, region.layout() == null ? Tiling.of(null) : last.tiling, writes);
    }

    private long alone(Access access, boolean writes) {
        try (access) {
            long bytes = inTurn(access.transfer(), writes);
            return writes ? bytes : access.deliver(bytes);
        } catch (IOException e) {
            throw Trouble.exception(name, e);
        }
    }

    /** Checks the arguments now, and returns the rest of the call. If they are bad, that tells the other ranks. */
    private LongSupplier prepareTogether(Span span, FileRegion region, Call call) {
        requireOpen();
        boolean writes = call.writes;
        JointSteps steps = new JointSteps(ranks, name);
        Access[] checked = new Access[1];
        steps.attempt(() -> checked[0] = access(span, region, call));
        return () -> {
            try (Access access = checked[0]) {
                // The ranks' next steps look alike for a read and a write.
                boolean someRead = steps.least(writes ? 1 : 0) == 0;
                steps.attempt(() -> {
                    if (writes && someRead) {
                        throw new IllegalArgumentException(call.text + " has met another rank's collective read");
                    }
                });
                steps.settle();
                long bytes = together(steps, List.of(access.transfer()), writes);
                return writes ? bytes : access.deliver(bytes);
            }
        };
    }

    private long together(JointSteps steps, List<Transfer> transfers, boolean writes) {
        if (writes && turns == null) {
            transfers.forEach(transfer -> steps.attempt(() -> Alone.writeEnd(disk, transfer)));
        }
        long[] bytes = {0};
        if (turns != null || !TwoPhase.pays(ranks, transfers)) {
            transfers.forEach(transfer -> steps.attempt(() -> bytes[0] += inTurn(transfer, writes)));
            steps.settle();
            return bytes[0];
        }
        long[] end = {Long.MAX_VALUE};
        if (!writes) {
            steps.attempt(() -> end[0] = disk.size());
        }
        List<Transfer> present =
                transfers.stream().map(transfer -> transfer.within(end[0])).toList();
        TwoPhase.run(ranks, steps, disk, present, writes);
        return present.stream().mapToLong(Transfer::bytes).sum();
    }

    private long inTurn(Transfer transfer, boolean writes) throws IOException {
        Window window = turns;
        if (window == null) {
            return move(transfer, writes);
        }
        synchronized (window) {
            window.lock(writes ? Window.Lock.EXCLUSIVE : Window.Lock.SHARED, 0);
            try {
                return move(transfer, writes);
            } finally {
                window.unlock(0);
            }
        }
    }

    private long move(Transfer transfer, boolean writes) throws IOException {
        if (!writes) {
            return Alone.read(disk, transfer);
        }
        Alone.write(disk, transfer);
        return transfer.bytes();
    }

    private void requireOption(StandardOpenOption option, String call) {
        if (!options.contains(option)) {
            throw new IllegalStateException(call + " needs a file that was opened with " + option);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException(name + " is closed");
        }
    }
}
