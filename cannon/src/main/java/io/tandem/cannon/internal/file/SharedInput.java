package io.tandem.cannon.internal.file;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.cannon.internal.group.Together;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Makes sure that a path is the same data on every host. Blocks of different files would multiply without complaint. */
public final class SharedInput {
    private SharedInput() {}

    /** Returns the file's header. Collective. */
    public static Header readHeader(Communicator ranks, Path path, @Nullable String member) {
        Header header = Together.onSharedFile(ranks, path, () -> Header.read(path, member));
        String stamp = Together.onSharedFile(ranks, path, () -> stamp(path, header));
        boolean[] alike = {stamp.equals(Together.broadcast(ranks, stamp, 0))};
        ranks.allreduce(Span.of(alike), Reduction.LOGICAL_AND);
        if (!alike[0]) {
            requireEqualContent(ranks, path);
        }
        return header;
    }

    /** Tells the file from any copy. That can have its size and its date, but not its inode's number and time of change. */
    private static String stamp(Path path, Header header) throws IOException {
        boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        String attributes = unix ? "unix:size,ino,ctime" : "size,lastModifiedTime,creationTime";
        return header + " " + new TreeMap<>(Files.readAttributes(path, attributes));
    }

    /** Each host may have a copy of its own, which only the content can tell from a stale one. */
    private static void requireEqualContent(Communicator ranks, Path path) {
        String own = Together.onSharedFile(ranks, path, () -> checksum(path));
        String first = Together.broadcast(ranks, own, 0);
        String firstHost = Together.broadcast(ranks, ranks.session().host(), 0);
        Together.onSharedFile(ranks, path, () -> {
            if (!own.equals(first)) {
                throw new FormatException("differs from the file of that name on " + firstHost);
            }
            return own;
        });
    }

    private static String checksum(Path path) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(path), new CRC32C())) {
            return in.transferTo(OutputStream.nullOutputStream()) + " "
                    + in.getChecksum().getValue();
        }
    }
}
