package io.tandem.internal.npy;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.NpyHeader;
import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.file.Alone;
import io.tandem.internal.file.Disk;
import io.tandem.internal.file.JointSteps;
import io.tandem.internal.file.Transfer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one block of a {@code .npy} file. Numbers that need no change go straight to the span. Others pass through
 * pieces of bounded size, which are cut in the file's order, and are swapped, converted and transposed on the way.
 */
public final class ArrayReader {
    private static final int PIECE_VALUES = 1 << 18;

    private interface PieceAction {
        void accept(Box piece) throws IOException;
    }

    private final NpyHeader header;
    private final NumberType stored;
    private final NumberType wanted;
    private final MemorySpan span;
    private final Box block;

    private ArrayReader(NpyHeader header, Box block, MemorySpan span) throws IOException {
        this.header = header;
        this.block = block;
        this.span = span;
        stored = storedType(header);
        wanted = NumberType.of(span);
        if (!stored.convertsTo(wanted)) {
            throw new IOException("holds " + stored + ", which a span of " + wanted + " cannot take");
        }
    }

    /** Reads this rank's blocks and returns the header. Collective. Without a shape, any will do. */
    public static NpyHeader read(Communicator ranks, Path path, long @Nullable [] shape, List<Piece> blocks) {
        NpyHeader[] header = new NpyHeader[1];
        JointSteps steps = new JointSteps(ranks, path);
        steps.requireOneName();
        Disk[] disk = new Disk[1];
        try {
            steps.attempt(() -> disk[0] = Disk.forReading(path)).settle(JointSteps.NOT_SHARED);
            steps.attempt(() -> header[0] = headerOf(disk[0], shape)).settle();
            steps.requireAlike("the header", header[0].toString());
            steps.attempt(() -> readBlocks(disk[0], 0, header[0], blocks)).settle();
            return header[0];
        } finally {
            // Nothing was written, so a failure to close loses nothing.
            if (disk[0] != null) {
                steps.attempt(disk[0]::close);
            }
        }
    }

    public static void readAlone(Path path, long offset, NpyHeader header, List<Piece> blocks) throws IOException {
        try (Disk disk = Disk.forReading(path)) {
            readBlocks(disk, offset, header, blocks);
        }
    }

    /** Takes the whole array from the stream piece by piece, and gives each block its part of each piece. */
    public static void readAlone(InputStream in, NpyHeader header, List<Piece> blocks) throws IOException {
        List<ArrayReader> readers = readers(header, blocks);
        Box whole = new Box(new long[header.lengths().size()], header.shape());
        int valueBytes = storedType(header).bytes;
        long values = Math.min(PIECE_VALUES, whole.volume());
        byte[] bytes = new byte[(int) values * valueBytes];
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment one = arena.allocate(values * NumberType.COMPLEX128.bytes, Long.BYTES);
            MemorySegment other = arena.allocate(one.byteSize(), Long.BYTES);
            forEachPiece(header, whole, 0, piece -> {
                int length = (int) piece.volume() * valueBytes;
                if (in.readNBytes(bytes, 0, length) < length) {
                    throw new IOException("is truncated: it ends inside its numbers");
                }
                for (ArrayReader reader : readers) {
                    Box part = piece.intersection(reader.block);
                    if (part.volume() > 0) {
                        Span raw = reader.asStored(part)
                                .within(reader.asStored(piece), valueBytes, MemorySegment.ofArray(bytes));
                        MemorySpan.of(raw).pack(0, one, 0, raw.byteSize());
                        reader.convertPiece(part, one, other);
                    }
                }
            });
        }
    }

    private static NumberType storedType(NpyHeader header) {
        return NumberType.withCode(header.type())
                .orElseThrow(() -> new IllegalArgumentException("the type " + header.type() + " is not supported"));
    }

    private static NpyHeader headerOf(Disk disk, long @Nullable [] shape) throws IOException {
        byte[] start = new byte[HeaderText.MAX_BYTES];
        int present = (int) disk.read(MemorySegment.ofArray(start), 0);
        NpyHeader header = NpyHeader.read(new ByteArrayInputStream(start, 0, present), disk.size());
        if (shape != null && !Arrays.equals(shape, header.shape())) {
            throw new IOException("holds an array of " + Box.describe(header.shape()) + ", not " + Box.describe(shape));
        }
        return header;
    }

    private static void readBlocks(Disk disk, long offset, NpyHeader header, List<Piece> blocks) throws IOException {
        for (ArrayReader reader : readers(header, blocks)) {
            reader.readBlock(disk, offset + header.headerBytes());
        }
    }

    private static List<ArrayReader> readers(NpyHeader header, List<Piece> blocks) throws IOException {
        List<ArrayReader> readers = new ArrayList<>();
        for (Piece block : blocks) {
            MemorySpan span = Buffers.target(block.data(), "Npy.read");
            Box box = Box.of(block, header.shape());
            if (box.volume() > 0) {
                readers.add(new ArrayReader(header, box, span));
            }
        }
        return readers;
    }

    private void readBlock(Disk disk, long dataOffset) throws IOException {
        if (stored == wanted && !isSwapped() && !header.fortranOrder()) {
            fill(span, block, disk, dataOffset);
            return;
        }
        long bytes = Math.min(PIECE_VALUES, block.volume()) * Math.max(stored.bytes, wanted.bytes);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment one = arena.allocate(bytes, Long.BYTES);
            MemorySegment other = arena.allocate(bytes, Long.BYTES);
            forEachPiece(header, block, 0, piece -> {
                fill(MemorySpan.of(Span.of(one.asSlice(0, piece.volume() * stored.bytes))), piece, disk, dataOffset);
                convertPiece(piece, one, other);
            });
        }
    }

    /** Cuts a box along the file's slowest axes, of which {@code level} have only one index left. */
    private static void forEachPiece(NpyHeader header, Box box, int level, PieceAction action) throws IOException {
        if (box.volume() <= PIECE_VALUES) {
            action.accept(box);
            return;
        }
        int axis = header.fortranOrder() ? box.count().length - 1 - level : level;
        long length = box.count()[axis];
        long step = Math.max(1, PIECE_VALUES / (box.volume() / length));
        for (long from = 0; from < length; from += step) {
            forEachPiece(header, box.slice(axis, from, Math.min(step, length - from)), level + 1, action);
        }
    }

    /** Brings a piece to the span from the start of {@code one}, where it lies as in the file. */
    private void convertPiece(Box piece, MemorySegment one, MemorySegment other) throws IOException {
        MemorySegment raw = one.asSlice(0, piece.volume() * stored.bytes);
        if (isSwapped()) {
            stored.swapBytes(raw);
        }
        if (stored != wanted) {
            stored.convert(raw, wanted, other, piece.volume());
        }
        MemorySegment values = stored == wanted ? one : other;
        if (header.fortranOrder()) {
            MemorySegment transposed = stored == wanted ? other : one;
            MemorySpan.of(Span.of(values).as(fortranLayout(piece), 1))
                    .pack(0, transposed, 0, piece.volume() * wanted.bytes);
            values = transposed;
        }
        deliver(piece, 0, 0, values, 0);
    }

    /** Returns the layout that takes a piece's values in C order from a memory in Fortran order. */
    private Layout fortranLayout(Box piece) {
        Layout layout = Layout.of(ElementType.BYTE).repeat(wanted.bytes);
        long stride = piece.volume() * wanted.bytes;
        for (int axis = piece.count().length - 1; axis >= 0; axis--) {
            stride /= piece.count()[axis];
            layout = layout.stridedBytes(piece.count()[axis], 1, stride);
        }
        return layout;
    }

    /**
     * Copies the values of a piece in C order that have given indices on the axes before {@code axis}. Those make {@code
     * index} in the block. Returns how many bytes of {@code values} are used then.
     */
    private long deliver(Box piece, int axis, long index, MemorySegment values, long used) {
        int axes = piece.count().length;
        long first = axis == axes ? 0 : index * block.count()[axis] + piece.start()[axis] - block.start()[axis];
        long count = axis == axes ? 1 : piece.count()[axis];
        long innerBytes = wanted.bytes;
        boolean whole = true;
        for (int inner = axis + 1; inner < axes; inner++) {
            innerBytes *= block.count()[inner];
            whole &= piece.count()[inner] == block.count()[inner];
        }
        if (whole) {
            span.unpack(first * innerBytes, values, used, count * innerBytes);
            return used + count * innerBytes;
        }
        for (long i = 0; i < count; i++) {
            used = deliver(piece, axis + 1, first + i, values, used);
        }
        return used;
    }

    /** Reads a box as it lies in the file. */
    private void fill(MemorySpan into, Box box, Disk disk, long dataOffset) throws IOException {
        long[] shape = header.fortranOrder() ? Box.reversed(header.shape()) : header.shape();
        if (Alone.read(disk, Transfer.of(into, asStored(box).in(shape, stored.bytes, dataOffset))) < into.byteSize()) {
            throw new IOException("was truncated while it was being read");
        }
    }

    private Box asStored(Box box) {
        return header.fortranOrder() ? box.reversed() : box;
    }

    private boolean isSwapped() {
        return !header.byteOrder().equals(ByteOrder.nativeOrder());
    }
}
