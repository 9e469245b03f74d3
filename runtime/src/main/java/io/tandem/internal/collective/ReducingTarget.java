package io.tandem.internal.collective;

import io.tandem.collectives.internal.Region;
import io.tandem.collectives.internal.Step;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A receive buffer that reduces each piece straight from the link's memory, so that the message is never stored. Pieces
 * come in order, but may end in the middle of an element.
 */
final class ReducingTarget implements Payload {
    private final Execution execution;
    private final Step.ReceiveReduce step;
    private final long elementBytes;
    private MemorySegment splitElement = MemorySegment.NULL;
    /** The memory being reduced, which {@link #pack} shows to the reducer. */
    private MemorySegment incoming = MemorySegment.NULL;

    ReducingTarget(Execution execution, Step.ReceiveReduce step) {
        this.execution = execution;
        this.step = step;
        this.elementBytes = execution.compiledFor().elementBytes();
    }

    @Override
    public long byteSize() {
        return step.result().length();
    }

    @Override
    public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
        if (length == byteSize()) {
            reduce(offset, source, sourceOffset, length);
            return;
        }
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
            if (splitElement.byteSize() == 0) {
                splitElement = MemorySegment.ofArray(new byte[Math.toIntExact(elementBytes)]);
            }
            MemorySegment.copy(source, sourceOffset + length - tail, splitElement, 0, tail);
        }
    }

    @Override
    public void pack(long offset, MemorySegment target, long targetOffset, long length) {
        MemorySegment.copy(incoming, offset, target, targetOffset, length);
    }

    @Override
    public @Nullable MemorySegment contiguous() {
        return null;
    }

    private void reduce(long offset, MemorySegment source, long sourceOffset, long length) {
        incoming = source;
        Region operand = step.operand();
        Payload own = execution.memoryOf(operand);
        if (step.peerIsLeft()) {
            execution.reduce(this, sourceOffset, own, operand.offset() + offset, step.result(), offset, length);
        } else {
            execution.reduce(own, operand.offset() + offset, this, sourceOffset, step.result(), offset, length);
        }
    }
}
