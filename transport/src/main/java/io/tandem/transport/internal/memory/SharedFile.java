package io.tandem.transport.internal.memory;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tandem.transport.internal.platform.Platform;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sparse file that one rank owns and the ranks of its host map. Touching a page that the file system
 * cannot supply kills the process with SIGBUS, so nobody touches a range before the owner has {@link #commit committed} it.
 */
public final class SharedFile implements AutoCloseable {
    private static final byte[] ZEROS = new byte[256 * 1024];

    private final Arena arena;
    private final MemorySegment memory;
    private final File folder;

    /** Null in a peer's file. */
    private final @Nullable Backing writer;

    @SuppressWarnings("MustBeClosedChecker") // The arena lives until close.
    private SharedFile(Path path, @Nullable Backing writer) throws IOException {
        this.folder = path.resolveSibling("").toFile();
        this.writer = writer;
        arena = Arena.ofShared();
        // Only a channel can map, and it refuses a thread whose interrupt flag is set.
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(path, READ, WRITE, NOFOLLOW_LINKS)) {
            memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size(), arena);
        } catch (IOException e) {
            arena.close();
            throw e;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Makes and maps a new file that only this user can open. It takes no memory yet. If this fails, no file is left. */
    public static SharedFile create(String name, long bytes) throws IOException {
        Path path = path(name);
        Backing writer = Backing.create(path, bytes);
        try {
            return new SharedFile(path, writer);
        } catch (IOException e) {
            unlink(name);
            closeWriter(writer);
            throw e;
        }
    }

    /** Maps a peer's file, and keeps no descriptor of it. */
    public static SharedFile open(String name) throws IOException {
        return new SharedFile(path(name), null);
    }

    /** Removes the name, where the system lets it. Mappings stay valid, and the memory is freed with the last of them. */
    public static void unlink(String name) {
        var _ = path(name).toFile().delete();
    }

    /** Returns the whole file, which any thread may use. */
    public MemorySegment memory() {
        return memory;
    }

    /**
     * Fills a range of this rank's own file with zeros and faults it into the mapping.
     *
     * @return false if the file system has no room, and then the range must not be touched
     */
    public boolean commit(long offset, long bytes) {
        if (writer == null) {
            throw new IllegalStateException("only the rank that made a shared file can commit it");
        }
        Objects.checkFromIndexSize(offset, bytes, memory.byteSize());
        // Pages of a write that fails half-way cannot be given back, so ask first. A tmpfs without a limit reports no
        // size.
        if (folder.getUsableSpace() < bytes && folder.getTotalSpace() > 0) {
            return false;
        }
        try {
            for (long done = 0; done < bytes; done += ZEROS.length) {
                writeZeros(writer, offset + done, (int) Math.min(bytes - done, ZEROS.length));
            }
        } catch (IOException _) {
            return false;
        }
        memory.asSlice(offset, bytes).load();
        return true;
    }

    /** Unmaps the file, after which its segments throw. It does not unlink it. Closing twice does nothing. */
    @Override
    public synchronized void close() {
        if (memory.scope().isAlive()) {
            Arenas.closeUnlessBusy(arena);
        }
        closeWriter(writer);
    }

    /** Takes the lock for one piece at a time, so that committing a ring never waits for a large pool buffer. */
    private synchronized void writeZeros(Backing file, long offset, int bytes) throws IOException {
        file.write(offset, ZEROS, bytes);
    }

    private static void closeWriter(@Nullable Backing writer) {
        try {
            if (writer != null) {
                writer.close();
            }
        } catch (IOException _) {
            // The descriptor is gone either way, and a file in memory has nothing left to flush.
        }
    }

    private static Path path(String name) {
        if (name.isEmpty() || name.startsWith(".") || name.contains("/") || name.contains("\\")) {
            throw new IllegalArgumentException("\"" + name + "\" is not the plain name of a shared file");
        }
        return Platform.current().sharedFolder().toAbsolutePath().resolve(name);
    }
}
