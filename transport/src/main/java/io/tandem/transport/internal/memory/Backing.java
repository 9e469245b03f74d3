package io.tandem.transport.internal.memory;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A shared file as its owner writes to it, which makes the file system supply pages, or say that it has none. */
sealed interface Backing extends Closeable {
    /** Makes a new sparse file that only this user can open. If this fails, no file is left. */
    static Backing create(Path path, long bytes) throws IOException {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Posix.create(path, bytes)
                : Windows.create(path, bytes);
    }

    void write(long offset, byte[] bytes, int length) throws IOException;

    /** Not a channel, which an interrupt would close. */
    record Posix(RandomAccessFile file) implements Backing {
        static Posix create(Path path, long bytes) throws IOException {
            Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            RandomAccessFile file = null;
            try {
                file = new RandomAccessFile(path.toFile(), "rw");
                file.setLength(bytes);
                return new Posix(file);
            } catch (IOException e) {
                Files.deleteIfExists(path);
                if (file != null) {
                    file.close();
                }
                throw e;
            }
        }

        @Override
        public void write(long offset, byte[] bytes, int length) throws IOException {
            file.seek(offset);
            file.write(bytes, 0, length);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    /**
     * Windows cannot delete a file that is mapped, but deletes this one itself when its last user has gone, even if all
     * were killed. It takes its permissions from the user's temporary folder. Only a channel can open such a file, so
     * after an interrupt in the middle of a write the pool goes on in private memory.
     */
    record Windows(FileChannel file) implements Backing {
        static Windows create(Path path, long bytes) throws IOException {
            Windows backing = new Windows(FileChannel.open(path, CREATE_NEW, READ, WRITE, SPARSE, DELETE_ON_CLOSE));
            try {
                backing.write(bytes - 1, new byte[1], 1);
                return backing;
            } catch (IOException e) {
                backing.close();
                throw e;
            }
        }

        @Override
        public void write(long offset, byte[] bytes, int length) throws IOException {
            boolean interrupted = Thread.interrupted();
            try {
                for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length); rest.hasRemaining(); ) {
                    file.write(rest, offset + rest.position());
                }
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
