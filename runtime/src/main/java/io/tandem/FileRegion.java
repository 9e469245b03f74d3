package io.tandem;

import io.tandem.internal.file.Tiling;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Where a span's packed data lies in a {@link SharedFile}. The call that uses a region checks it.
 *
 * @param offset the byte of the file at which the region has its origin
 * @param layout how the data lies from there on, repeated as often as the data needs; null if it lies packed
 * @param skipped how many bytes of the region's data come before the span's, gaps not counted
 * @param order the byte order of the values in the file
 */
public record FileRegion(long offset, @Nullable Layout layout, long skipped, ByteOrder order) {
    /** Returns the region of packed data in native order that starts at this byte. */
    public static FileRegion at(long offset) {
        return new FileRegion(offset, null, 0, ByteOrder.nativeOrder());
    }

    /** Returns the same region, for data that lies there in {@code layout}. A write leaves the gaps as they are. */
    public FileRegion laidOutAs(Layout layout) {
        return new FileRegion(offset, layout, skipped, order);
    }

    /** Returns the rest of the region after {@code bytes} of its data. */
    public FileRegion skip(long bytes) {
        return new FileRegion(offset, layout, Math.addExact(skipped, bytes), order);
    }

    /** Returns the same region, for values in this byte order. A foreign one costs a copy of the span. */
    public FileRegion inOrder(ByteOrder order) {
        return new FileRegion(offset, layout, skipped, order);
    }

    /** Returns the byte of the file that holds the first byte of data. */
    public long firstByte() {
        return Math.addExact(offset, Tiling.of(layout).offsetOf(skipped));
    }
}
