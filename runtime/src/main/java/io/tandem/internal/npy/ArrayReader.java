package io.tandem.internal.npy;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Npy;
import io.tandem.NpyHeader;
import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.file.Agreement;
import io.tandem.internal.file.Alone;
import io.tandem.internal.file.Disk;
import io.tandem.internal.file.Transfer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one block of a {@code .npy} file. Numbers that need no change go straight to the span. Others pass through
 * pieces of bounded size, which are cut in the file's order, and are swapped, converted and transposed on the way.
 */
public final class ArrayReader {
    private static final int PIECE_VALUES = 1 << 18;

    private final Disk disk;
    private final NpyHeader header;
    private final long dataOffset;
    private final NumberType stored;
    private final NumberType wanted;
    private final MemorySpan span;
    private final Box block;

    private ArrayReader(Disk disk, long offset, NpyHeader header, Box block, MemorySpan span) {
        this.disk = disk;
        this.header = header;
        this.block = block;
        this.span = span;
        dataOffset = offset + header.headerBytes();
        stored = NumberType.withCode(header.type())
                .orElseThrow(() -> new IllegalArgumentException("the type " + header.type() + " is not supported"));
        wanted = NumberType.of(span);
    }

    /** Reads this rank's blocks and returns the header. Collective. Without a shape, any will do. */
    public static NpyHeader read(Communicator ranks, Path path, long @Nullable [] shape, List<Npy.Block> blocks) {
        NpyHeader[] header = new NpyHeader[1];
        Agreement agreement = new Agreement(ranks, path);
        Disk[] disk = new Disk[1];
        try {
            agreement.attempt(() -> disk[0] = Disk.forReading(path)).settle(Agreement.NOT_SHARED);
            agreement.attempt(() -> header[0] = headerOf(disk[0], shape)).settle();
            agreement.requireAlike("the header", header[0].toString());
            agreement.attempt(() -> readBlocks(disk[0], 0, header[0], blocks)).settle();
            return header[0];
        } finally {
            // Nothing was written, so a failure to close loses nothing.
            if (disk[0] != null) {
                agreement.attempt(disk[0]::close);
            }
        }
    }

    public static void readAlone(Path path, long offset, NpyHeader header, List<Npy.Block> blocks) throws IOException {
        try (Disk disk = Disk.forReading(path)) {
            readBlocks(disk, offset, header, blocks);
        }
    }

    private static NpyHeader headerOf(Disk disk, long @Nullable [] shape) throws IOException {
        byte[] start = new byte[HeaderText.MAX_BYTES];
        int present = (int) disk.read(MemorySegment.ofArray(start), 0);
        NpyHeader header = HeaderText.read(new ByteArrayInputStream(start, 0, present), disk.size());
        if (shape != null && !Arrays.equals(shape, header.shape())) {
            throw new IOException("holds an array of " + Box.describe(header.shape()) + ", not " + Box.describe(shape));
        }
        return header;
    }

    private static void readBlocks(Disk disk, long offset, NpyHeader header, List<Npy.Block> blocks)
            throws IOException {
        for (Npy.Block block : blocks) {
            MemorySpan span = Buffers.target(block.data(), "Npy.read");
            Box box = Box.of(block, header.shape());
            if (box.volume() > 0) {
                new ArrayReader(disk, offset, header, box, span).readBlock();
            }
        }
    }

    private void readBlock() throws IOException {
        if (!stored.convertsTo(wanted)) {
            throw new IOException("holds " + stored + ", which a span of " + wanted + " cannot take");
        }
        if (stored == wanted && !isSwapped() && !header.fortranOrder()) {
            fill(span, block);
            return;
        }
        long values = Math.min(PIECE_VALUES, block.volume());
        long bytes = values * Math.max(stored.bytes, wanted.bytes);
        try (Arena arena = Arena.ofConfined()) {
            readInPieces(block, 0, arena.allocate(bytes, Long.BYTES), arena.allocate(bytes, Long.BYTES));
        }
    }

    /** Cuts a box along the file's slowest axes, of which {@code level} have only one index left. */
    private void readInPieces(Box box, int level, MemorySegment one, MemorySegment other) throws IOException {
        if (box.volume() <= PIECE_VALUES) {
            readPiece(box, one, other);
            return;
        }
        int axis = header.fortranOrder() ? box.count().length - 1 - level : level;
        long length = box.count()[axis];
        long step = Math.max(1, PIECE_VALUES / (box.volume() / length));
        for (long from = 0; from < length; from += step) {
            readInPieces(box.slice(axis, from, Math.min(step, length - from)), level + 1, one, other);
        }
    }

    private void readPiece(Box piece, MemorySegment one, MemorySegment other) throws IOException {
        MemorySegment raw = one.asSlice(0, piece.volume() * stored.bytes);
        fill(MemorySpan.of(Span.of(raw)), piece);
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
    private void fill(MemorySpan into, Box box) throws IOException {
        long[] shape = header.fortranOrder() ? Box.reversed(header.shape()) : header.shape();
        Box inFile = header.fortranOrder() ? box.reversed() : box;
        if (Alone.read(disk, Transfer.of(into, inFile.in(shape, stored.bytes, dataOffset))) < into.byteSize()) {
            throw new IOException("was truncated while it was being read");
        }
    }

    private boolean isSwapped() {
        return !header.byteOrder().equals(ByteOrder.nativeOrder());
    }
}
