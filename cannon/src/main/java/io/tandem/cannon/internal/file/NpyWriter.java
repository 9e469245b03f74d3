package io.tandem.cannon.internal.file;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import io.tandem.cannon.internal.kernel.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a {@code .npy} file of little-endian float64 or complex128 in C order, each rank its own share. */
public final class NpyWriter {
    private static final int DATA_ALIGNMENT = 64;

    private final FileChannel file;
    private final Block block;
    private final long dataOffset;
    private final ByteBuffer pending =
            ByteBuffer.allocate(NpyReader.WINDOW_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private long pendingStart;

    private NpyWriter(FileChannel file, Share share) {
        this.file = file;
        block = share.block();
        dataOffset = header(share.shape(), block.field()).length;
    }

    /**
     * Writes the header and gives the file its final length. A network file system's client takes a page beyond the
     * end to be zeros, and could write those over another host's numbers.
     */
    public static void writeHeader(Path path, Shape shape, Field field) throws IOException {
        byte[] header = header(shape, field);
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            file.write(
                    ByteBuffer.allocate(1), header.length + Block.byteSize(field, shape.rows(), shape.columns()) - 1);
        }
        Files.write(path, header, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
    }

    /** Writes a share into a file that has its header. */
    public static void writeShare(Path path, Share share) throws IOException {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            NpyWriter writer = new NpyWriter(file, share);
            Runs.forEach(share, /* fortranOrder= */ false, writer::writeRun);
            writer.flush();
            file.force(false);
        }
    }

    private static byte[] header(Shape shape, Field field) {
        NpyType type = field == Field.REAL ? NpyType.FLOAT64 : NpyType.COMPLEX128;
        String lengths = shape.lengths().stream().map(String::valueOf).collect(joining(", "));
        String dictionary = "{'descr': '<" + type.code + "', 'fortran_order': False, 'shape': (" + lengths
                + (shape.order() == 1 ? ",), }" : "), }");
        String start = NpyHeader.MAGIC + "\1\0";
        int unpadded = start.length() + Short.BYTES + dictionary.length() + 1;
        String padded = dictionary + " ".repeat(Math.floorMod(-unpadded, DATA_ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(start.length() + Short.BYTES + padded.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(start.getBytes(ISO_8859_1))
                .putShort((short) padded.length())
                .put(padded.getBytes(ISO_8859_1))
                .array();
    }

    private void writeRun(long fileIndex, long blockIndex, long blockStride, long count) throws IOException {
        int width = block.field().width();
        long runStart = dataOffset + fileIndex * width * Double.BYTES;
        if (runStart != pendingStart + pending.position()) {
            flush();
            pendingStart = runStart;
        }
        for (long i = 0; i < count; i++) {
            if (!pending.hasRemaining()) {
                flush();
            }
            for (int part = 0; part < width; part++) {
                pending.putDouble(
                        block.memory().getAtIndex(JAVA_DOUBLE, (blockIndex + i * blockStride) * width + part));
            }
        }
    }

    private void flush() throws IOException {
        pending.flip();
        while (pending.hasRemaining()) {
            pendingStart += file.write(pending, pendingStart);
        }
        pending.clear();
    }
}
