package io.tandem.cannon.internal.file;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Reads one rank's share of a {@code .npy} file, through a small window that moves forward over the file. */
public final class NpyReader {
    static final int WINDOW_BYTES = 1 << 18;

    /** A gap between runs that is no larger than this costs less to read than to skip. */
    private static final int SMALL_GAP_BYTES = 4096;

    private final FileChannel file;
    private final NpyHeader header;
    private final MemorySegment block;
    private final ByteBuffer window;
    private long windowStart;
    private long previousRunEnd;

    private NpyReader(FileChannel file, NpyHeader header, MemorySegment block) {
        this.file = file;
        this.header = header;
        this.block = block;
        window = ByteBuffer.allocate(WINDOW_BYTES).order(header.byteOrder()).limit(0);
    }

    public static void read(Path path, NpyHeader header, Share share) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            Runs.forEach(
                    share,
                    header.fortranOrder(),
                    new NpyReader(file, header, share.block().memory())::readRun);
        }
    }

    private void readRun(long fileIndex, long blockIndex, long blockStride, long count) throws IOException {
        NpyType type = header.type();
        int width = type.field.width();
        long runStart = header.dataOffset() + fileIndex * type.bytes;
        long runEnd = runStart + count * type.bytes;
        long worthReadingTo = runStart - previousRunEnd <= SMALL_GAP_BYTES ? Long.MAX_VALUE : runEnd;
        for (long i = 0; i < count; i++) {
            long position = runStart + i * type.bytes;
            if (position + type.bytes > windowStart + window.limit()) {
                moveWindow(position, worthReadingTo);
            }
            for (int part = 0; part < width; part++) {
                double value = type.read(window, (int) (position - windowStart), part);
                block.setAtIndex(JAVA_DOUBLE, (blockIndex + i * blockStride) * width + part, value);
            }
        }
        previousRunEnd = runEnd;
    }

    private void moveWindow(long start, long end) throws IOException {
        windowStart = start;
        window.clear().limit((int) Math.min(WINDOW_BYTES, end - start));
        while (window.position() < header.type().bytes) {
            if (file.read(window, start + window.position()) < 0) {
                throw new FormatException("was truncated while it was being read");
            }
        }
        window.flip();
    }
}
