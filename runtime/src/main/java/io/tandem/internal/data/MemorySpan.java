package io.tandem.internal.data;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Span;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.memory.Scopes;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Span}, and what the engine sends and receives. An operation calls {@link #retain} when
 * it starts and {@link #release} when it ends. Between the two, the methods of {@link Payload} and those that make views
 * work even if the user has closed the pool buffer; {@link #copyTo} and {@link #segment} are the user's, and do not.
 */
public final class MemorySpan implements Span, Payload, Side {
    /** The most elements that any JVM lets an array have. */
    public static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    private static final long LONG_BYTES = 8 * 1024;

    private final Memory memory;
    private final @Nullable Lease lease;
    private final long origin;
    private final TypeMap layout;
    private final long count;
    private final long byteSize;
    /** Where the bytes lie, or null if they are one run: the usual span does without the object. */
    private final @Nullable Shape scattered;

    /** All of the memory, if the span is one run of it in native order; and where that run starts. */
    private final @Nullable MemorySegment plain;

    private final long start;

    /** Just that run, if it is long or all of the memory. A short view is seldom asked for it, and is quicker made without. */
    private final @Nullable MemorySegment contiguous;

    /** Makes the span of all of a memory. */
    MemorySpan(Memory memory, @Nullable Lease lease, TypeMap basic, long count, @Nullable MemorySegment plain) {
        this.memory = memory;
        this.lease = lease;
        this.origin = 0;
        this.layout = basic;
        this.count = count;
        this.byteSize = count * basic.byteSize();
        this.scattered = null;
        this.plain = plain;
        this.start = 0;
        this.contiguous = plain;
    }

    /** Makes a view that is known to fit the memory. */
    private MemorySpan(MemorySpan parent, long origin, TypeMap layout, long count) {
        this.memory = parent.memory;
        this.lease = parent.lease;
        this.origin = origin;
        this.layout = layout;
        this.count = count;
        this.byteSize = count * layout.byteSize();
        this.scattered = layout.isDense() ? null : scatteringOf(layout, count);
        this.plain = scattered == null && memory instanceof PlainMemory whole ? whole.segment() : null;
        this.start = byteSize == 0 ? 0 : origin + layout.start();
        this.contiguous = plain == null || byteSize < LONG_BYTES ? null : plain.asSlice(start, byteSize);
    }

    private static @Nullable Shape scatteringOf(TypeMap layout, long count) {
        Shape shape = Repetition.of(layout.shape(), count, layout.extent());
        return shape instanceof Run ? null : shape;
    }

    public static MemorySpan of(Span span) {
        if (span instanceof MemorySpan ours) {
            return ours;
        }
        throw Arguments.foreign(span, "Span");
    }

    /** Returns zeroed bytes on the heap. */
    public static MemorySpan allocate(long bytes) {
        if (Arguments.notNegative(bytes, "size") > (long) LONGEST_ARRAY * Long.BYTES) {
            throw new IllegalArgumentException(bytes + " bytes of temporary memory are more than an array can hold");
        }
        MemorySegment array = bytes <= LONGEST_ARRAY
                ? MemorySegment.ofArray(new byte[(int) bytes])
                : MemorySegment.ofArray(new long[(int) Math.ceilDiv(bytes, Long.BYTES)])
                        .asSlice(0, bytes);
        return Spans.ofArray(array, ElementType.BYTE, bytes);
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public long byteSize() {
        return byteSize;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public MemorySpan slice(long offset, long count) {
        if (offset < 0 || Arguments.notNegative(count, "count") > this.count - offset) {
            throw new IndexOutOfBoundsException(
                    "offset %d and count %d do not fit a span of %d elements".formatted(offset, count, this.count));
        }
        return offset == 0 && count == this.count
                ? this
                : new MemorySpan(this, origin + offset * layout.extent(), layout, count);
    }

    @Override
    public MemorySpan as(ElementType type) {
        if (scattered != null) {
            throw new IllegalArgumentException(this + " has gaps, so it cannot be read as " + type
                    + "; change the type before choosing the elements, or use Layout.packedAs");
        }
        return new MemorySpan(this, origin + layout.start(), TypeMap.of(type), Spans.wholeValues(byteSize, type));
    }

    @Override
    public MemorySpan as(Layout layout, long count) {
        TypeMap element = TypeMap.of(layout);
        element.requireFit(Arguments.notNegative(count, "count"), origin, memory.byteSize());
        return new MemorySpan(this, origin, element, count);
    }

    @Override
    public MemorySpan strided(long count, long blockLength, long stride) {
        return as(
                layout.repeat(Arguments.notNegative(blockLength, "block length"))
                        .resized(0, layout.bytesOf(stride)),
                count);
    }

    @Override
    public void copyTo(Span target) {
        MemorySpan to = of(target);
        if (to.byteSize < byteSize || to.isReadOnly()) {
            throw new IllegalArgumentException("cannot copy %d bytes to a %s span of %d bytes"
                    .formatted(byteSize, to.isReadOnly() ? "read-only" : "smaller", to.byteSize));
        }
        if (to.namesAByteTwice()) {
            throw new IllegalArgumentException("cannot copy to " + to + ", which names a byte twice");
        }
        requireOpen();
        to.requireOpen();
        MemorySpan source = (plain == null || to.plain == null) && overlaps(to) ? snapshot() : this;
        Payloads.copy(source, 0, to, 0, byteSize);
    }

    @Override
    public Optional<MemorySegment> segment() {
        requireOpen();
        return Optional.ofNullable(contiguous());
    }

    @Override
    public @Nullable MemorySegment contiguous() {
        return contiguous != null || plain == null ? contiguous : plain.asSlice(start, byteSize);
    }

    @Override
    public void pack(long offset, MemorySegment target, long targetOffset, long length) {
        if (plain != null) {
            Bytes.copy(plain, start + checked(offset, length), target, targetOffset, length);
        } else {
            move(Direction.PACK, offset, target, targetOffset, length);
        }
    }

    @Override
    public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
        if (plain != null) {
            Bytes.copy(source, sourceOffset, plain, start + checked(offset, length), length);
        } else {
            move(Direction.UNPACK, offset, source, sourceOffset, length);
        }
    }

    /** Copies a range of packed bytes to one that it does not overlap. Returns false, and does not, unless one side lies packed. */
    boolean copyDirectly(long offset, MemorySpan target, long targetOffset, long length) {
        if (plain != null) {
            target.unpack(targetOffset, plain, start + checked(offset, length), length);
        } else if (target.plain != null) {
            pack(offset, target.plain, target.start + target.checked(targetOffset, length), length);
        }
        return plain != null || target.plain != null;
    }

    /** Returns a packed copy on the heap, of the same types. */
    public MemorySpan snapshot() {
        MemorySpan copy = allocate(byteSize).as(layout.packed(), count);
        Payloads.copy(this, 0, copy, 0, byteSize);
        return copy;
    }

    public boolean isReadOnly() {
        MemorySegment segment = memory.segment();
        return segment != null && segment.isReadOnly();
    }

    @Override
    public boolean isConfined() {
        return memory.isConfined();
    }

    /** Returns the array that it lies in, if that is one of ints, longs, floats or doubles, and of this type. */
    public @Nullable Object arrayOf(ElementType type) {
        return plain != null && memory instanceof PlainMemory whole && whole.numbers() == type ? whole.array() : null;
    }

    /** Returns the offset of its first packed byte in its memory. */
    public long start() {
        return start;
    }

    /** For a span that lies packed: has a payload copy a range of its own to here. */
    public void fill(long offset, Payload source, long sourceOffset, long length) {
        source.pack(sourceOffset, Objects.requireNonNull(plain), start + checked(offset, length), length);
    }

    public boolean isPooled() {
        return lease != null;
    }

    /** Returns whether the memory's arena is still open. */
    public boolean isAlive() {
        MemorySegment segment = memory.segment();
        return segment == null || segment.scope().isAlive();
    }

    /** Returns whether the memory belongs to an arena that the user can close. */
    public boolean mayVanish() {
        MemorySegment segment = memory.segment();
        return lease == null && segment != null && segment.isNative() && !Scopes.isNeverClosed(segment);
    }

    @Override
    public @Nullable MemorySegment offHeap() {
        return plain != null && plain.isNative() && !mayVanish() ? contiguous() : null;
    }

    /** Returns the {@link TypeBits} of the packed data. */
    public int typeBits() {
        return byteSize == 0 ? 0 : layout.contents().typeBits();
    }

    /** Returns the {@link TypeBits} that it may receive. */
    public int wantedBits() {
        return layout.contents().holdsBytes() ? 0 : typeBits();
    }

    /** Returns whether some byte of the memory is in the span more than once. */
    public boolean namesAByteTwice() {
        return plain == null && ((scattered != null && scattered.namesAByteTwice()) || repeatsARow());
    }

    /** Returns the one type of the packed data, or null if it is mixed. */
    public @Nullable ElementType elementType() {
        return layout.elementTypeOrNull();
    }

    @Override
    public void retain() {
        if (lease != null) {
            lease.retain();
        }
    }

    @Override
    public void release() {
        if (lease != null) {
            lease.release();
        }
    }

    /** Throws {@link IllegalStateException} if the memory is that of a closed pool buffer. */
    public void requireOpen() {
        if (lease != null) {
            lease.requireOpen();
        }
    }

    @Override
    public boolean overlaps(Span span) {
        MemorySpan other = of(span);
        if (RowOverlaps.decides(memory, other.memory)) {
            return RowOverlaps.overlap(this, other);
        }
        return mayOverlap(other)
                && ((scattered == null && other.scattered == null)
                        || Shape.overlap(shape(), startAddress(), other.shape(), other.startAddress()));
    }

    @Override
    public boolean mayOverlap(MemorySpan other) {
        if (RowOverlaps.decides(memory, other.memory)) {
            return RowOverlaps.mayOverlap(this, other);
        }
        return byteSize > 0
                && other.byteSize > 0
                && upperAddress() > other.lowerAddress()
                && other.upperAddress() > lowerAddress()
                && memory.sharesAddressesWith(other.memory);
    }

    @Override
    public MemorySpan memoryOf(int block) {
        return this;
    }

    @Override
    public long offsetOf(int block) {
        return 0;
    }

    @Override
    public MemorySpan[] spans() {
        return new MemorySpan[] {this};
    }

    /** Returns whether its elements lie end to end, so that slices which share no element share no byte. */
    boolean isDense() {
        return layout.isDense() && !repeatsARow();
    }

    private boolean repeatsARow() {
        return memory instanceof RowsMemory rows && rows.repeatsARow() && byteSize > 0;
    }

    @Override
    public String toString() {
        return "Span[" + count + " of " + layout + "]";
    }

    Memory memory() {
        return memory;
    }

    /** Returns the bytes between two addresses of its memory. */
    MemorySpan between(long lower, long upper) {
        return new MemorySpan(this, lower - memory.address(), TypeMap.of(ElementType.BYTE), upper - lower);
    }

    long lowerAddress() {
        return startAddress() + (scattered == null ? 0 : scattered.lower());
    }

    long upperAddress() {
        return startAddress() + (scattered == null ? byteSize : scattered.upper());
    }

    long startAddress() {
        return memory.address() + start;
    }

    Shape shape() {
        return scattered == null ? new Run(byteSize) : scattered;
    }

    /** Returns the offset of a range that lies within the packed data. */
    private long checked(long offset, long length) {
        if (offset < 0 || length > byteSize - offset) {
            throw new IndexOutOfBoundsException(length + " bytes at " + offset + " do not fit " + this);
        }
        return offset;
    }

    private void move(Direction direction, long offset, MemorySegment packed, long packedOffset, long length) {
        checked(offset, length);
        if (length == 0) {
            return;
        }
        if (scattered == null) {
            memory.move(direction, start + offset, packed, packedOffset, length);
        } else {
            scattered.move(direction, memory, start, offset, packed, packedOffset, length);
        }
    }
}
