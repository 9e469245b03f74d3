package mpi;

import io.tandem.ElementType;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Cuts buffers so that the memory before a slice can be found again, since a negative stride or displacement may reach it.
 * A direct buffer does not tell what it was cut from. So its slices are views of one segment of all of it, which they keep
 * from being collected, and which is filed under the address where it and they end. Filing each slice would cost too much.
 */
final class Slices {
    private static final Map<Long, Whole> WHOLE_BY_END = new ConcurrentHashMap<>();
    private static final ReferenceQueue<MemorySegment> COLLECTED = new ReferenceQueue<>();

    private static final class Whole extends WeakReference<MemorySegment> {
        final long end;

        Whole(MemorySegment memory) {
            super(memory, COLLECTED);
            end = endOf(memory);
        }
    }

    private Slices() {}

    /** Returns a buffer of the same kind, from {@code offset} to the capacity. */
    static Buffer cut(Buffer buffer, int offset) {
        Buffer rest = buffer.duplicate().clear();
        if (!buffer.isDirect() || buffer.isReadOnly()) {
            return rest.position(offset).slice();
        }
        MemorySegment own = MemorySegment.ofBuffer(rest);
        int length = rest.position(offset).remaining();
        MemorySegment whole = wholeOf(own);
        Buffer all = viewLike(buffer, whole == null ? file(own) : whole);
        return all.slice(all.capacity() - length, length);
    }

    /** Returns the bytes from the start of what a buffer was cut from to the buffer's own end. */
    static Span withWhatPrecedes(Buffer slice, boolean byValue) {
        if (slice.hasArray()) {
            Span array = Span.ofArray(slice.array()).slice(0, (long) slice.arrayOffset() + slice.capacity());
            // A span of the segment, unlike a view of the array, can reach no further than it does.
            return Span.of(array.segment().orElseThrow());
        }
        MemorySegment whole = slice.isDirect() && !slice.isReadOnly()
                ? wholeOf(MemorySegment.ofBuffer(slice.duplicate().clear()))
                : null;
        return Buffers.whole(whole == null ? slice : viewLike(slice, whole), byValue)
                .as(ElementType.BYTE);
    }

    /** Returns the filed segment that ends with all of {@code part}, if there is one. */
    private static @Nullable MemorySegment wholeOf(MemorySegment part) {
        Whole filed = WHOLE_BY_END.get(endOf(part));
        MemorySegment whole = filed == null ? null : filed.get();
        // Memory that has been freed may come back at the same address, but not in the same scope.
        return whole != null
                        && whole.address() <= part.address()
                        && whole.scope().equals(part.scope())
                ? whole
                : null;
    }

    private static synchronized MemorySegment file(MemorySegment memory) {
        while (COLLECTED.poll() instanceof Whole gone) {
            WHOLE_BY_END.remove(gone.end, gone);
        }
        MemorySegment filedMeanwhile = wholeOf(memory);
        if (filedMeanwhile != null) {
            return filedMeanwhile;
        }
        WHOLE_BY_END.put(endOf(memory), new Whole(memory));
        return memory;
    }

    private static long endOf(MemorySegment memory) {
        return memory.address() + memory.byteSize();
    }

    /** Returns as much of the memory as makes whole values of the model's kind, counting from the end. */
    @SuppressWarnings("IfChainToSwitch") // A pattern switch would cost the first slice a bootstrap.
    private static Buffer viewLike(Buffer model, MemorySegment memory) {
        ByteBuffer bytes = memory.asByteBuffer();
        int size = bytes.capacity();
        if (model instanceof DoubleBuffer doubles) {
            return bytes.position(size % Double.BYTES).order(doubles.order()).asDoubleBuffer();
        } else if (model instanceof IntBuffer ints) {
            return bytes.position(size % Integer.BYTES).order(ints.order()).asIntBuffer();
        } else if (model instanceof LongBuffer longs) {
            return bytes.position(size % Long.BYTES).order(longs.order()).asLongBuffer();
        } else if (model instanceof FloatBuffer floats) {
            return bytes.position(size % Float.BYTES).order(floats.order()).asFloatBuffer();
        } else if (model instanceof ShortBuffer shorts) {
            return bytes.position(size % Short.BYTES).order(shorts.order()).asShortBuffer();
        } else if (model instanceof CharBuffer chars) {
            return bytes.position(size % Character.BYTES).order(chars.order()).asCharBuffer();
        }
        return bytes;
    }
}
