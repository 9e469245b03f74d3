package io.tandem.internal.file;

import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.internal.data.ByteSwap;
import io.tandem.internal.data.MemorySpan;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Objects;

/** One rank's part in one read or write. It holds the caller's span, and for a foreign byte order a copy to swap. */
final class Access implements AutoCloseable {
    private final MemorySpan span;
    private final Transfer transfer;
    private final boolean swaps;

    Access(MemorySpan span, FileRegion region, Tiling tiling, boolean writes) {
        this.span = span;
        swaps = !region.order().equals(ByteOrder.nativeOrder()) && span.byteSize() > 0;
        transfer = Transfer.of(swaps ? MemorySpan.allocate(span.byteSize()) : span, region, tiling);
        Layout layout = region.layout();
        if (writes && layout != null) {
            transfer.requireDistinctPlaces(layout);
        }
        if (writes && swaps) {
            span.pack(0, copy(), 0, span.byteSize());
            ByteSwap.apply(span.layout(), copy());
        }
        span.retain();
    }

    Transfer transfer() {
        return transfer;
    }

    /** Ends a read of so many bytes, and returns that number. */
    long deliver(long bytes) {
        if (swaps) {
            ByteSwap.apply(span.layout(), copy().asSlice(0, bytes));
            span.unpack(0, copy(), 0, bytes);
        }
        return bytes;
    }

    private MemorySegment copy() {
        return Objects.requireNonNull(transfer.data().contiguous());
    }

    @Override
    public void close() {
        span.release();
    }
}
