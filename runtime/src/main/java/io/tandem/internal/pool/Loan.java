package io.tandem.internal.pool;

import io.netty.buffer.ByteBuf;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Span;
import io.tandem.internal.data.Lease;
import io.tandem.internal.data.Spans;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;

/** The one implementation of {@link PoolBuffer}. It puts itself in the pool's queue when it ends. */
final class Loan implements PoolBuffer {
    private final Extent extent;
    private final MemorySegment memory;
    private final Lease lease;
    private final String borrower = Thread.currentThread().getName();

    Loan(Extent extent, long bytes, Queue<Loan> ended) {
        this.extent = extent;
        this.memory = extent.slab().memory().asSlice(extent.offset(), bytes);
        this.lease = new Lease(() -> ended.add(this));
    }

    @Override
    public long byteSize() {
        return memory.byteSize();
    }

    @Override
    public Span span(ElementType type) {
        return Spans.ofSegment(segment(), type, lease);
    }

    @Override
    public MemorySegment segment() {
        lease.requireOpen();
        return memory;
    }

    @Override
    public ByteBuffer byteBuffer() {
        return segment().asByteBuffer().order(ByteOrder.nativeOrder());
    }

    @Override
    public ByteBuf byteBuf() {
        return SegmentByteBuf.wrap(segment());
    }

    @Override
    public void close() {
        lease.close();
    }

    @Override
    public String toString() {
        return "%d bytes acquired by thread \"%s\"".formatted(byteSize(), borrower);
    }

    boolean isOpen() {
        return lease.isOpen();
    }

    Extent extent() {
        return extent;
    }
}
