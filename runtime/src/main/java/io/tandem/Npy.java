package io.tandem;

import io.tandem.internal.npy.ArrayReader;
import io.tandem.internal.npy.ArrayWriter;
import io.tandem.internal.npy.Piece;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Writes and reads an array that ranks hold in blocks, as one file in NumPy's {@code .npy} format. The file does not
 * depend on the blocks, so any number of ranks can read it back.
 *
 * {@snippet :
 * long[] shape = {rows, columns}, start = {firstRow, 0}, count = {ownRows, columns};
 * Npy.write(world, path, shape, start, count, Span.of(mine));
 * Npy.read(world, path, shape, start, count, Span.of(mine));
 * }
 *
 * <p>The collective calls fail on every rank or on none, as those of a {@link SharedFile} do.
 */
public final class Npy {
    /**
     * A part of the array: on each axis, {@code count} indices from {@code start} on.
     *
     * @param data exactly the block's values, packed with the last index changing fastest. It may have any layout.
     */
    @SuppressWarnings("ArrayRecordComponent") // Only an argument, which nobody keeps or compares.
    public record Block(long[] start, long[] count, Span data) {}

    private Npy() {}

    /**
     * Writes the array, in the type of the spans. The ranks' blocks must cover it exactly once, and may be empty. The file
     * appears whole or not at all, and until then an older one stays as it is. Collective.
     */
    public static void write(Communicator ranks, Path path, long[] shape, long[] start, long[] count, Span data) {
        write(ranks, path, shape, List.of(new Block(start, count, data)));
    }

    /** As the other {@code write}, for a rank that holds any number of blocks. */
    public static void write(Communicator ranks, Path path, long[] shape, List<Block> blocks) {
        ArrayWriter.write(ranks, path, shape, pieces(blocks));
    }

    /** Returns a file's header. Collective. */
    public static NpyHeader header(Communicator ranks, Path path) {
        return ArrayReader.read(ranks, path, null, List.of());
    }

    /**
     * Reads a block of an array that must have this shape. The ranks' blocks may overlap or leave gaps. Numbers are
     * converted to the type of the span, unless they would lose a fraction or an imaginary part, or overflow an integer.
     * Collective.
     */
    public static void read(Communicator ranks, Path path, long[] shape, long[] start, long[] count, Span into) {
        read(ranks, path, shape, List.of(new Block(start, count, into)));
    }

    /** As the other {@code read}, for a rank that wants any number of blocks. */
    public static void read(Communicator ranks, Path path, long[] shape, List<Block> blocks) {
        ArrayReader.read(ranks, path, shape, pieces(blocks));
    }

    /**
     * Reads blocks with no other rank, from an array that may lie inside a larger file, as a stored member of a {@code
     * .npz} does.
     *
     * @param offset the byte of the file at which the header starts
     */
    public static void readAlone(Path path, long offset, NpyHeader header, List<Block> blocks) throws IOException {
        ArrayReader.readAlone(path, offset, header, pieces(blocks));
    }

    /**
     * Reads blocks with no other rank, from a stream such as a compressed member of a {@code .npz}. It takes exactly the
     * array's numbers from the stream, and leaves it open.
     *
     * @param numbers a stream at the first number, as {@link NpyHeader#read} leaves it
     */
    public static void readAlone(InputStream numbers, NpyHeader header, List<Block> blocks) throws IOException {
        ArrayReader.readAlone(numbers, header, pieces(blocks));
    }

    private static List<Piece> pieces(List<Block> blocks) {
        return blocks.stream()
                .map(block -> new Piece(block.start, block.count, block.data))
                .toList();
    }
}
