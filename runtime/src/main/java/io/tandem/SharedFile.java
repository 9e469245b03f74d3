package io.tandem;

import io.tandem.internal.file.Opening;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * One file that the ranks of a communicator have open together. Every host must see it.
 *
 * {@snippet :
 * try (SharedFile file = SharedFile.open(world, path, CREATE, WRITE)) {
 *     file.writeAll(Span.of(mine), FileRegion.at(8L * mine.length * world.rank()));
 * }
 * }
 *
 * <p>What the file system refuses is a {@link TandemException} whose cause is a {@link FileSystemException}. A collective
 * call that fails on one rank, for that or for a bad argument, throws on every rank, and the file stays usable. The file's
 * collectives have an order of their own, apart from the communicator's. Any thread may make the other calls at any time.
 */
public interface SharedFile extends AutoCloseable {
    /**
     * Opens a file. Collective.
     *
     * @param options as for a {@code FileChannel}, but without {@code APPEND}; with none, the file is for reading
     */
    static SharedFile open(Communicator ranks, Path path, StandardOpenOption... options) {
        return Opening.open(ranks, path, options);
    }

    /**
     * Opens an empty, hidden file for reading and writing, which {@link #commit} puts in the place of {@code path}. Until
     * then an older file stays as it is, and closing discards the new one. Collective.
     */
    static SharedFile replace(Communicator ranks, Path path) {
        return Opening.replace(ranks, path);
    }

    /** Returns the file that is open, which for a replacement is the hidden one. */
    Path path();

    /** Fills {@code into} and returns the number of bytes read, which is smaller if the file ends first. */
    long read(Span into, FileRegion region);

    /** Writes {@code data}. The file grows as needed, and bytes that nobody has written are zero. */
    void write(Span data, FileRegion region);

    /** As {@link #read}, but collective, so that small pieces of different ranks are read as large ones. */
    long readAll(Span into, FileRegion region);

    /** As {@link #write}, but collective, so that small pieces are merged. Returns when all ranks' data is written. */
    void writeAll(Span data, FileRegion region);

    /** Starts a {@link #read}, on a thread of the file's own. The status has the number of bytes. */
    Request iread(Span into, FileRegion region);

    /** Starts a {@link #write}. */
    Request iwrite(Span data, FileRegion region);

    /** Starts a {@link #readAll}. */
    Request ireadAll(Span into, FileRegion region);

    /** Starts a {@link #writeAll}. */
    Request iwriteAll(Span data, FileRegion region);

    /** Returns the size in bytes. */
    long size();

    /** Cuts the file, or extends it with zeros. Collective. */
    void resize(long bytes);

    /** Says whether each access is indivisible from now on. The ranks then take turns, which is slow. Collective. */
    void setAtomic(boolean atomic);

    /** Waits for the file's requests, and puts all that ranks have written on the storage device. Collective. */
    void sync();

    /**
     * Syncs a {@linkplain #replace replacement}, gives it its name in one step, and closes it. Collective.
     *
     * @throws IllegalStateException if the file is no replacement
     */
    void commit();

    /** Waits for the file's requests, and closes it. Collective. Closing twice does nothing. */
    @Override
    void close();
}
