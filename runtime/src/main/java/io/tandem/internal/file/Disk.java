package io.tandem.internal.file;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One rank's handle on a file. Its calls finish in spite of an interrupt, which closes a plain {@link FileChannel}. */
public final class Disk implements Closeable {
    private static final int TYPE_BITS = 0xF000;
    private static final int PIPE = 0x1000;

    private interface Call {
        long on(FileChannel channel) throws IOException;
    }

    private final Path path;
    private final Set<StandardOpenOption> options;
    private final AtomicInteger callsUnderWay = new AtomicInteger();
    private volatile FileChannel channel;
    private boolean closed;

    private Disk(Path path, Set<StandardOpenOption> options, FileChannel channel) {
        this.path = path;
        this.options = options;
        this.channel = channel;
    }

    public static Disk forReading(Path path) throws IOException {
        return open(path, Set.of(StandardOpenOption.READ), Set.of(StandardOpenOption.READ));
    }

    /** Opens a file with the options {@code first}, and after an interrupt with {@code again}. */
    static Disk open(Path path, Set<StandardOpenOption> first, Set<StandardOpenOption> again) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException("is a folder, not a file");
        }
        // Opening a pipe would wait for its other end.
        if (path.getFileSystem().supportedFileAttributeViews().contains("unix")
                && Files.exists(path)
                && ((int) Files.getAttribute(path, "unix:mode") & TYPE_BITS) == PIPE) {
            throw new IOException("is a pipe, not a file");
        }
        return new Disk(path, again, FileChannel.open(path, first));
    }

    Path path() {
        return path;
    }

    boolean isBusy() {
        return callsUnderWay.get() > 0;
    }

    public long size() throws IOException {
        return call(FileChannel::size);
    }

    /** Fills memory that lies off the heap or in a {@code byte[]}. Returns how much the file had for it. */
    public long read(MemorySegment into, long offset) throws IOException {
        long done = 0;
        while (done < into.byteSize()) {
            long at = done;
            long count = call(file -> file.read(into.asSlice(at).asByteBuffer(), offset + at));
            if (count < 0) {
                break;
            }
            done += count;
        }
        return done;
    }

    /** Writes a buffer from its position to its limit. */
    void write(ByteBuffer data, long offset) throws IOException {
        long origin = offset - data.position();
        while (data.hasRemaining()) {
            call(file -> file.write(data, origin + data.position()));
        }
    }

    void resize(long bytes) throws IOException {
        call(file -> bytes > file.size()
                ? file.write(ByteBuffer.allocate(1), bytes - 1)
                : file.truncate(bytes).size());
    }

    void force() throws IOException {
        call(file -> {
            file.force(false);
            return 0;
        });
    }

    /**
     * Marks the file as in use until it is closed or the process dies, by a lock on a byte that no file has. Returns false
     * if it has that mark already. A file system without locks shows no mark.
     */
    boolean claim() {
        try {
            return call(file -> file.tryLock(Tiling.LIMIT, 1, false) == null ? 0 : 1) == 1;
        } catch (OverlappingFileLockException _) {
            return false;
        } catch (IOException _) {
            return true;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        channel.close();
    }

    private long call(Call call) throws IOException {
        boolean interrupted = false;
        callsUnderWay.incrementAndGet();
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return call.on(channel);
                } catch (ClosedChannelException e) {
                    reopen(e);
                }
            }
        } finally {
            callsUnderWay.decrementAndGet();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized void reopen(ClosedChannelException cause) throws IOException {
        if (closed) {
            throw cause;
        }
        if (!channel.isOpen()) {
            channel = FileChannel.open(path, options);
        }
    }
}
