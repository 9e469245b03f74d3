package io.tandem.internal.collective;

import io.tandem.collectives.internal.Steps;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A receive buffer that reduces each piece straight from the link's memory, so that the message is never stored. Pieces
 * come in order, but may end in the middle of an element.
 */
final class ReducingTarget implements Payload {
    private final Execution execution;
    private long operand;
    private long result;
    private long bytes;
    private boolean peerIsLeft;
    private MemorySegment splitElement = MemorySegment.NULL;
    /** The memory being reduced, which {@link #pack} shows to the reducer. */
    private MemorySegment incoming = MemorySegment.NULL;

    ReducingTarget(Execution execution) {
        this.execution = execution;
    }

    /** Takes the arguments of {@link Steps#receiveReduce}. */
    ReducingTarget aim(long operand, long result, long bytes, boolean peerIsLeft) {
        this.operand = operand;
        this.result = result;
        this.bytes = bytes;
        this.peerIsLeft = peerIsLeft;
        return this;
    }

    @Override
    public long byteSize() {
        return bytes;
    }

    @Override
    public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
        long elementBytes = execution.call().shape.elementBytes;
        // Most sizes of element are powers of two, and most pieces hold whole ones.
        if (length == bytes || (Long.bitCount(elementBytes) == 1 && ((offset | length) & (elementBytes - 1)) == 0)) {
            reduce(offset, source, sourceOffset, length);
        } else {
            reduceWholeElements(offset, source, sourceOffset, length, elementBytes);
        }
    }

    private void reduceWholeElements(
            long offset, MemorySegment source, long sourceOffset, long length, long elementBytes) {
        long carried = offset % elementBytes;
        long head = carried == 0 ? 0 : Math.min(length, elementBytes - carried);
        if (head > 0) {
            MemorySegment.copy(source, sourceOffset, splitElement, carried, head);
            if (carried + head == elementBytes) {
                reduce(offset - carried, splitElement, 0, elementBytes);
            }
        }
        long tail = (length - head) % elementBytes;
        reduce(offset + head, source, sourceOffset + head, length - head - tail);
        if (tail > 0) {
            if (splitElement.byteSize() < elementBytes) {
                splitElement = MemorySegment.ofArray(new byte[Math.toIntExact(elementBytes)]);
            }
            MemorySegment.copy(source, sourceOffset + length - tail, splitElement, 0, tail);
        }
    }

    @Override
    public void pack(long offset, MemorySegment target, long targetOffset, long length) {
        Bytes.copy(incoming, offset, target, targetOffset, length);
    }

    @Override
    public @Nullable MemorySegment contiguous() {
        return null;
    }

    private void reduce(long offset, MemorySegment source, long sourceOffset, long length) {
        incoming = source;
        Payload own = execution.memoryAt(operand);
        long ownOffset = execution.offsetAt(operand) + offset;
        boolean left = peerIsLeft;
        execution.reduce(
                left ? this : own,
                left ? sourceOffset : ownOffset,
                left ? own : this,
                left ? ownOffset : sourceOffset,
                result + offset,
                length);
    }
}
