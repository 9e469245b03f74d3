package io.tandem.cannon.internal.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Reads a file that may be compressed with gzip. */
final class Gzip extends GZIPInputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private Gzip(InputStream in) throws IOException {
        super(in, BUFFER_BYTES);
    }

    static boolean compresses(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return (in.read() | (in.read() << Byte.SIZE)) == GZIP_MAGIC;
        }
    }

    /** Returns the file's content, unpacked if need be. */
    static InputStream open(Path path) throws IOException {
        boolean compressed = compresses(path);
        InputStream in = Files.newInputStream(path);
        try {
            return compressed ? new Gzip(in) : in;
        } catch (IOException e) {
            in.close();
            throw FormatException.ofCompression("gzip", e);
        }
    }

    @Override
    public int read(byte[] into, int at, int count) throws IOException {
        try {
            return super.read(into, at, count);
        } catch (EOFException | ZipException e) {
            throw FormatException.ofCompression("gzip", e);
        }
    }
}
