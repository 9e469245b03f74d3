package mpi;

import io.tandem.Blocks;
import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Turns MPI's buffer, count and datatype into a {@link Span}, and its counts and displacements into {@link Blocks}. */
final class Buffers {
    private static final Span NOTHING = Span.of(new byte[0]);

    private Buffers() {}

    /** Returns data that is only moved. */
    static Span span(@Nullable Object buf, int count, @Nullable Datatype type) {
        return view(buf, 0, Fault.requireCount(count), Datatype.requireCommitted(type), false);
    }

    /** Returns data for a window, which must know the type of what it accumulates. */
    static Span typed(@Nullable Object buf, int count, @Nullable Datatype type) {
        Datatype committed = Datatype.requireCommitted(type);
        return span(buf, count, committed).as(committed.layout(), count);
    }

    /** Returns the data of {@code parts} peers, {@code count} elements for each. */
    static Span parts(@Nullable Object buf, int count, int parts, @Nullable Datatype type) {
        return view(buf, 0, (long) Fault.requireCount(count) * parts, Datatype.requireCommitted(type), false);
    }

    /** Returns data that a reduction reads or writes, which it does in a typed buffer's own byte order. */
    static Span operand(@Nullable Object buf, long count, @Nullable Datatype type) {
        return view(buf, 0, count, Datatype.requireCommitted(type), true);
    }

    static Blocks evenBlocks(@Nullable Object buf, int count, @Nullable Datatype type, int peers) {
        return Blocks.even(parts(buf, count, peers, type), peers);
    }

    /** Returns the blocks of a v-collective, whose displacements count extents. */
    static Blocks blocks(
            @Nullable Object buf,
            int @Nullable [] counts,
            int @Nullable [] displs,
            @Nullable Datatype type,
            int peers) {
        int[] sizes = Fault.firstEntries(counts, peers, "counts");
        int[] starts = Fault.firstEntries(displs, peers, "displacements");
        Datatype element = Datatype.requireCommitted(type);
        if (!element.predefined) {
            return separateBlocks(buf, sizes, starts, element);
        }
        long end = 0;
        for (int peer = 0; peer < peers; peer++) {
            if (Fault.requireCount(sizes[peer]) > 0) {
                if (starts[peer] < 0) {
                    return separateBlocks(buf, sizes, starts, element);
                }
                end = Math.max(end, (long) starts[peer] + sizes[peer]);
            }
        }
        try {
            return Blocks.of(view(buf, 0, end, element, false), sizes, starts);
        } catch (IndexOutOfBoundsException e) {
            throw new Fault(MPI.ERR_BUFFER, e);
        }
    }

    /** For blocks that one span cannot hold: a derived type's first element need not fit, and a block may precede a slice. */
    private static Blocks separateBlocks(@Nullable Object buf, int[] counts, int[] displs, Datatype type) {
        Span[] spans = new Span[counts.length];
        for (int peer = 0; peer < spans.length; peer++) {
            spans[peer] =
                    view(buf, displs[peer] * type.layout().extent(), Fault.requireCount(counts[peer]), type, false);
        }
        return Blocks.of(spans);
    }

    /** Returns the blocks of a w-collective, whose displacements count bytes. */
    static Blocks blocks(@Nullable Object buf, int[] counts, int[] displs, @Nullable Datatype[] types, int peers) {
        Fault.requireEntries(counts, peers, "counts");
        Fault.requireEntries(displs, peers, "displacements");
        Fault.requireEntries(types, peers, "datatypes");
        Span[] spans = new Span[peers];
        for (int peer = 0; peer < peers; peer++) {
            spans[peer] = Fault.requireCount(counts[peer]) == 0
                    ? NOTHING
                    : view(buf, displs[peer], counts[peer], Datatype.requireCommitted(types[peer]), false);
        }
        return Blocks.of(spans);
    }

    /** Makes the span of {@code count} elements, the first of which has its origin {@code byteOffset} into the buffer. */
    static Span view(@Nullable Object buf, long byteOffset, long count, Datatype type, boolean byValue) {
        Layout layout = byValue ? type.layout() : type.untyped();
        if (count == 0 || layout.byteSize() == 0) {
            return NOTHING.as(layout, count);
        }
        if (buf == null) {
            throw new Fault(MPI.ERR_BUFFER, "the buffer is null, but the count is " + count);
        }
        try {
            Span whole = whole(buf, byValue);
            type.base.requireSuits(buf);
            Span origin = byteOffset == 0 && !type.reachesBack ? whole : origin(buf, whole, byteOffset, type, byValue);
            return origin.as(layout, count);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new Fault(MPI.ERR_BUFFER, e);
        }
    }

    private static Span origin(Object buf, Span whole, long byteOffset, Datatype type, boolean byValue) {
        if ((byteOffset < 0 || type.reachesBack) && buf instanceof Buffer slice) {
            Span wider = Slices.withWhatPrecedes(slice, byValue);
            return wider.slice(wider.byteSize() - whole.byteSize() + byteOffset, 0);
        }
        return whole.as(ElementType.BYTE).slice(byteOffset, 0);
    }

    /**
     * Returns all of an array, or a buffer up to its capacity. As in Open MPI, a direct buffer is plain memory whatever
     * its byte order, unless it is wanted by value.
     */
    static Span whole(Object buf, boolean byValue) {
        if (buf instanceof Buffer buffer) {
            Buffer all = buffer.remaining() == buffer.capacity()
                    ? buffer
                    : buffer.duplicate().clear();
            return byValue || !all.isDirect() ? Span.of(all) : Span.of(MemorySegment.ofBuffer(all));
        }
        return Span.ofArray(buf);
    }

    static Span packedCopy(Span data) {
        // Longs, because a message may be longer than any array of bytes.
        long[] memory = new long[Math.toIntExact(Math.ceilDiv(data.byteSize(), Long.BYTES))];
        Span copy = Span.of(memory).as(Layout.of(ElementType.BYTE), data.byteSize());
        data.copyTo(copy);
        return copy;
    }

    /** Copies data to {@code position} of the bytes, and returns the position after it. */
    static int pack(Span data, byte[] bytes, int position) {
        data.copyTo(packed(bytes, position, data));
        return position + (int) data.byteSize();
    }

    static int unpack(byte[] bytes, int position, Span data) {
        packed(bytes, position, data).copyTo(data);
        return position + (int) data.byteSize();
    }

    private static Span packed(byte[] bytes, int position, Span data) {
        if (position >= 0 && data.byteSize() > bytes.length - position) {
            throw new Fault(
                    MPI.ERR_TRUNCATE,
                    "%d bytes at position %d do not fit an array of %d"
                            .formatted(data.byteSize(), position, bytes.length));
        }
        return Span.of(bytes, position, (int) data.byteSize());
    }
}
