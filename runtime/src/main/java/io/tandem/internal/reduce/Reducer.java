package io.tandem.internal.reduce;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Payloads;
import io.tandem.internal.data.TypeMap;
import io.tandem.transport.internal.Payload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies reductions to payloads of any layout. It packs a chunk of each operand into arrays of its own, combines them
 * and unpacks the result: the JIT vectorises loops over arrays with one index, but not over segments that may alias. Not thread-safe.
 */
public final class Reducer {
    /** The size of every type divides this. */
    private static final int GRAIN_BYTES = 48;

    /** Two chunks leave half of a 32 KiB L1 cache to the data that streams through, and one holds a piece of a ring. */
    private static final int CHUNK_BYTES = 171 * GRAIN_BYTES;

    private static final int TYPES = ElementType.values().length;

    private final int chunkBytes;
    /** For each type, those of its numbers and then those of its bits. */
    private final @Nullable Kernels[] made = new Kernels[2 * TYPES];

    private final UserOperands userOperands = new UserOperands();

    public Reducer() {
        this(CHUNK_BYTES);
    }

    /** Makes a reducer whose arrays are no larger than one vector needs. */
    Reducer(long vectorBytes) {
        chunkBytes = Math.ceilDiv(Math.clamp(vectorBytes, 1, CHUNK_BYTES), GRAIN_BYTES) * GRAIN_BYTES;
    }

    /**
     * Combines {@code length} packed bytes, a multiple of {@link Reductions#elementBytes}, of data that has passed {@link
     * Reductions#check}. The result may be the very range of an operand. A call that repeats allocates nothing.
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
            ElementType type = Objects.requireNonNull(TypeMap.of(layout).elementTypeOrNull());
            Kernels kernels = kernels(builtIn, type);
            if (result instanceof MemorySpan target
                    && !(kernels instanceof BitKernels)
                    && (inArrays(
                                    kernels,
                                    builtIn,
                                    type,
                                    left,
                                    leftOffset,
                                    true,
                                    right,
                                    rightOffset,
                                    target,
                                    resultOffset,
                                    length)
                            || inArrays(
                                    kernels,
                                    builtIn,
                                    type,
                                    right,
                                    rightOffset,
                                    false,
                                    left,
                                    leftOffset,
                                    target,
                                    resultOffset,
                                    length))) {
                return;
            }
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
            long userChunkBytes = Math.max(1, UserOperands.CHUNK_BYTES / unitBytes) * unitBytes;
            for (long done = 0; done < length; done += userChunkBytes) {
                long bytes = Math.min(length - done, userChunkBytes);
                UserOperands.Views views = userOperands.ofSize(bytes);
                left.pack(leftOffset + done, views.left(), 0, bytes);
                right.pack(rightOffset + done, views.right(), 0, bytes);
                user.combiner().combine(views.left(), views.right(), layout, bytes / unitBytes);
                result.unpack(resultOffset + done, views.right(), 0, bytes);
            }
        }
    }

    /**
     * Where one operand and the result are the same elements of two arrays, copies the other operand straight into the
     * result and combines the two there. Returns false, having done nothing, in any other case.
     */
    @SuppressWarnings("ReferenceEquality") // Two arrays are the same memory only if they are one object.
    private static boolean inArrays(
            Kernels kernels,
            BuiltIn reduction,
            ElementType type,
            Payload own,
            long ownOffset,
            boolean ownIsLeft,
            Payload other,
            long otherOffset,
            MemorySpan result,
            long resultOffset,
            long length) {
        Object target = result.arrayOf(type);
        if (target == null || other instanceof MemorySpan || !(own instanceof MemorySpan operand)) {
            return false;
        }
        Object source = operand.arrayOf(type);
        long start = result.start() + resultOffset;
        if (source == null
                || source == target
                || start != operand.start() + ownOffset
                || (start & (type.byteSize() - 1)) != 0) {
            return false;
        }
        result.fill(resultOffset, other, otherOffset, length);
        int shift = Integer.numberOfTrailingZeros(type.byteSize());
        kernels.combine(
                reduction,
                ownIsLeft ? source : target,
                ownIsLeft ? target : source,
                target,
                (int) (start >> shift),
                (int) ((start + length) >> shift));
        return true;
    }

    /** Copies a range of packed bytes to itself or to one that it does not overlap. Allocates only the first time. */
    public void copy(Payload source, long sourceOffset, Payload target, long targetOffset, long length) {
        Payloads.copy(
                source,
                sourceOffset,
                target,
                targetOffset,
                length,
                kernels(BuiltIn.REPLACE, ElementType.BYTE).right());
    }

    @SuppressWarnings("EnumOrdinal") // An index into this object's own table.
    private Kernels kernels(BuiltIn reduction, ElementType type) {
        boolean bits = reduction.isLogical() || reduction.isBitwise();
        int index = 2 * type.ordinal() + (bits ? 1 : 0);
        Kernels kernels = made[index];
        if (kernels == null) {
            kernels = bits ? Kernels.ofBits(type, chunkBytes) : Kernels.ofNumbers(type, chunkBytes);
            made[index] = kernels;
        }
        return kernels;
    }
}
