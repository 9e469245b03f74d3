package io.tandem.internal.file;

import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.internal.data.Layouts;
import io.tandem.internal.data.MemorySpan;
import java.io.IOException;

/**
 * The first {@code bytes} of a span's packed data, and where they lie in a file.
 *
 * @param skipped how many of the tiling's packed bytes come before them
 */
public record Transfer(MemorySpan data, long bytes, Tiling tiling, long origin, long skipped) {
    /** Returns the transfer of a whole span, in native order. */
    public static Transfer of(MemorySpan data, FileRegion region) {
        return of(data, region, Tiling.of(region.layout()));
    }

    static Transfer of(MemorySpan data, FileRegion region, Tiling tiling) {
        if (region.offset() < 0 || region.skipped() < 0) {
            throw new IllegalArgumentException("%d is negative, so it is no place in a file"
                    .formatted(Math.min(region.offset(), region.skipped())));
        }
        if (data.byteSize() > 0) {
            requireWithinFile(region, data.byteSize());
        }
        return new Transfer(data, data.byteSize(), tiling, region.offset(), region.skipped());
    }

    private static void requireWithinFile(FileRegion region, long bytes) {
        Layout layout = region.layout();
        double end = (double) region.skipped() + (double) bytes;
        double lowest = (double) region.offset();
        double highest = lowest + end;
        if (layout != null) {
            if (layout.byteSize() == 0) {
                throw new IllegalArgumentException(layout + " has no room for " + bytes + " bytes");
            }
            double reach = (Math.ceil(end / (double) layout.byteSize()) - 1) * (double) layout.extent();
            double first = lowest + (double) layout.trueLowerBound();
            lowest = first + Math.min(reach, 0);
            highest = first + Math.max(reach, 0) + (double) layout.trueExtent();
        }
        if (lowest < 0 || Math.max(highest, end) >= (double) Tiling.LIMIT) {
            throw new IllegalArgumentException("%d bytes at offset %d would lie %s"
                    .formatted(bytes, region.offset(), lowest < 0 ? "before the start of the file" : "beyond 2^62"));
        }
    }

    /** Refuses a write in which some values would replace others. */
    void requireDistinctPlaces(Layout layout) {
        if (!ascends() && Layouts.namesAByteTwice(layout, Math.ceilDiv(skipped + bytes, layout.byteSize()))) {
            throw new IllegalArgumentException(layout + " names a byte of the file twice, so values would be lost");
        }
    }

    boolean ascends() {
        return bytes == 0 || tiling.ascends(skipped + bytes);
    }

    long offsetOf(long packed) {
        return origin + tiling.offsetOf(skipped + packed);
    }

    /** For one that ascends: returns how many of its bytes lie before an offset of the file. */
    long bytesBefore(long offset) {
        long low = 0;
        for (long high = bytes; low < high; ) {
            long middle = (low + high) >>> 1;
            if (offsetOf(middle) < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** For one that ascends: returns the part that a file of this size holds. */
    Transfer within(long fileBytes) {
        return new Transfer(data, bytesBefore(fileBytes), tiling, origin, skipped);
    }

    void forEach(long from, long to, Tiling.Visitor visitor) throws IOException {
        tiling.forEach(origin, skipped + from, skipped + to, visitor);
    }
}
