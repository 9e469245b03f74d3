package io.tandem.internal.reduce;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.internal.data.TypeMap;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/**
 * Applies reductions to payloads of any layout. It packs a chunk of each operand into arrays of its own, combines them
 * and unpacks the result: the JIT vectorises loops over arrays, but not over segments that may alias. Not thread-safe.
 */
public final class Reducer {
    /** The size of every type divides this. */
    private static final int GRAIN_BYTES = 48;

    /** Two chunks leave half of a 32 KiB L1 cache to the data that streams through. */
    private static final int CHUNK_BYTES = 160 * GRAIN_BYTES;

    private static final int USER_CHUNK_BYTES = 64 * 1024;

    private final int chunkBytes;
    private final Map<ElementType, Kernels> kernelsByType = new EnumMap<>(ElementType.class);
    private MemorySegment userLeft = MemorySegment.NULL;
    private MemorySegment userRight = MemorySegment.NULL;

    public Reducer() {
        this(CHUNK_BYTES);
    }

    /** Makes a reducer whose arrays are no larger than one vector needs. */
    Reducer(long vectorBytes) {
        chunkBytes = Math.ceilDiv(Math.clamp(vectorBytes, 1, CHUNK_BYTES), GRAIN_BYTES) * GRAIN_BYTES;
    }

    /**
     * Combines {@code length} packed bytes, a multiple of {@link Reductions#elementBytes}, of data that has passed {@link
     * Reductions#check}. The result may be the very range of an operand. A predefined reduction allocates only the first
     * time that it meets a type.
     */
    public void reduce(
            Reduction reduction,
            Layout layout,
            Payload left,
            long leftOffset,
            Payload right,
            long rightOffset,
            Payload result,
            long resultOffset,
            long length) {
        if (length == 0) {
            return;
        }
        if (reduction == BuiltIn.REPLACE) {
            copy(right, rightOffset, result, resultOffset, length);
        } else if (reduction == BuiltIn.KEEP) {
            copy(left, leftOffset, result, resultOffset, length);
        } else if (reduction instanceof BuiltIn builtIn) {
            Kernels kernels = kernels(Objects.requireNonNull(TypeMap.of(layout).elementTypeOrNull()));
            for (long done = 0; done < length; done += chunkBytes) {
                int bytes = (int) Math.min(length - done, chunkBytes);
                left.pack(leftOffset + done, kernels.left(), 0, bytes);
                right.pack(rightOffset + done, kernels.right(), 0, bytes);
                kernels.combine(builtIn, bytes);
                result.unpack(resultOffset + done, kernels.right(), 0, bytes);
            }
        } else {
            UserReduction user = Reductions.user(reduction);
            long unitBytes = user.unitBytes(layout);
            long userChunkBytes = Math.min(length, Math.max(1, USER_CHUNK_BYTES / unitBytes) * unitBytes);
            reserveForUser(userChunkBytes);
            for (long done = 0; done < length; done += userChunkBytes) {
                long bytes = Math.min(length - done, userChunkBytes);
                left.pack(leftOffset + done, userLeft, 0, bytes);
                right.pack(rightOffset + done, userRight, 0, bytes);
                user.combiner()
                        .combine(userLeft.asSlice(0, bytes), userRight.asSlice(0, bytes), layout, bytes / unitBytes);
                result.unpack(resultOffset + done, userRight, 0, bytes);
            }
        }
    }

    private void copy(Payload source, long sourceOffset, Payload target, long targetOffset, long length) {
        MemorySegment chunk = kernels(ElementType.BYTE).right();
        for (long done = 0; done < length; done += chunkBytes) {
            long bytes = Math.min(length - done, chunkBytes);
            source.pack(sourceOffset + done, chunk, 0, bytes);
            target.unpack(targetOffset + done, chunk, 0, bytes);
        }
    }

    private Kernels kernels(ElementType type) {
        Kernels kernels = kernelsByType.get(type);
        if (kernels == null) {
            kernels = Kernels.of(type, chunkBytes);
            kernelsByType.put(type, kernels);
        }
        return kernels;
    }

    /** Off the heap, where a user's function can view it both as aligned values and as a {@code ByteBuffer}. */
    private void reserveForUser(long bytes) {
        if (userLeft.byteSize() < bytes) {
            long capacity = Math.max(bytes, Math.min(2 * userLeft.byteSize(), USER_CHUNK_BYTES));
            Arena arena = Arena.ofAuto();
            userRight = arena.allocate(capacity, Long.BYTES);
            userLeft = arena.allocate(capacity, Long.BYTES);
        }
    }
}
