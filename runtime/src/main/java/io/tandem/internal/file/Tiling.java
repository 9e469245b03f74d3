package io.tandem.internal.file;

import io.tandem.Layout;
import io.tandem.internal.data.Strides;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A layout repeated without end: tells at which offset each byte of packed data lies. One repetition is a tile. */
public final class Tiling {
    /** No access reaches this offset, so sums of offsets and sizes do not overflow. */
    static final long LIMIT = 1L << 62;

    private static final Tiling PACKED = new Tiling(List.of(new Group(0, 0, LIMIT, LIMIT, 1)), LIMIT);

    /** Takes {@code count} runs of {@code length} bytes, which start {@code stride} bytes apart. */
    @FunctionalInterface
    interface Visitor {
        void visit(long offset, long length, long stride, long count) throws IOException;
    }

    /** Equal runs at equal distances, which hold a tile's packed bytes from {@code packed} on. */
    private record Group(long packed, long offset, long length, long stride, long count) {
        long packedEnd() {
            return packed + length * count;
        }

        long end() {
            return offset + (count - 1) * stride + length;
        }
    }

    private final List<Group> groups;
    private final long extent;
    private final long tileBytes;
    private final long tileRuns;
    private final boolean tileAscends;

    private Tiling(List<Group> groups, long extent) {
        this.groups = groups;
        this.extent = extent;
        long runs = 0;
        long end = Long.MIN_VALUE;
        boolean ascends = true;
        for (Group group : groups) {
            runs += group.count;
            ascends &= group.offset >= end && group.stride >= group.length;
            end = group.end();
        }
        tileBytes = groups.isEmpty() ? 0 : groups.getLast().packedEnd();
        tileRuns = runs;
        tileAscends = ascends;
    }

    /** Returns the tiling of a layout, or for null that of packed data. */
    public static Tiling of(@Nullable Layout layout) {
        if (layout == null) {
            return PACKED;
        }
        List<Group> groups = new ArrayList<>();
        Strides.forEach(layout, (offset, length, stride, count) -> append(groups, offset, length, stride, count));
        long extent = layout.extent();
        if (groups.size() == 1 && extent >= layout.byteSize() && extent < LIMIT) {
            Group only = groups.getFirst();
            long stride = only.count == 1 ? extent : only.stride;
            if (stride * only.count == extent) {
                // The tiles continue each other, so one group describes them all.
                Group all = stride == only.length
                        ? new Group(0, only.offset, LIMIT, LIMIT, 1)
                        : new Group(0, only.offset, only.length, stride, LIMIT / stride);
                return new Tiling(List.of(all), all.stride * all.count);
            }
        }
        return new Tiling(groups, extent);
    }

    private static void append(List<Group> groups, long offset, long length, long stride, long count) {
        Group last = groups.isEmpty() ? null : groups.getLast();
        if (last == null) {
            groups.add(new Group(0, offset, length, stride, count));
        } else if (count == 1 && last.count == 1 && offset == last.end()) {
            long joined = last.length + length;
            groups.set(groups.size() - 1, new Group(last.packed, last.offset, joined, joined, 1));
        } else if (count == 1
                && length == last.length
                && (last.count == 1 || offset == last.offset + last.count * last.stride)) {
            long step = (offset - last.offset) / last.count;
            groups.set(groups.size() - 1, new Group(last.packed, last.offset, length, step, last.count + 1));
        } else {
            groups.add(new Group(last.packedEnd(), offset, length, stride, count));
        }
    }

    /**
     * Returns the offset of a packed byte.
     *
     * @throws ArithmeticException if that overflows
     */
    public long offsetOf(long packed) {
        if (groups.isEmpty()) {
            return 0;
        }
        long inTile = packed % tileBytes;
        Group group = groups.get(groupAt(inTile));
        long inGroup = inTile - group.packed;
        return Math.addExact(
                Math.multiplyExact(packed / tileBytes, extent),
                group.offset + inGroup / group.length * group.stride + inGroup % group.length);
    }

    /** Returns whether each of the first {@code bytes} lies after the one before. */
    boolean ascends(long bytes) {
        return tileAscends && (bytes <= tileBytes || groups.getLast().end() - groups.getFirst().offset <= extent);
    }

    /** Returns about how many runs hold so many bytes. */
    long runsIn(long bytes) {
        return bytes == 0 ? 0 : Math.ceilDiv(bytes, tileBytes / tileRuns);
    }

    /** Reports the runs of the packed bytes from {@code from} up to {@code to}, with {@code origin} added. */
    void forEach(long origin, long from, long to, Visitor visitor) throws IOException {
        long at = from;
        int index = at < to ? groupAt(at % tileBytes) : 0;
        while (at < to) {
            Group group = groups.get(index);
            long inGroup = at % tileBytes - group.packed;
            long run = inGroup / group.length;
            long inRun = inGroup % group.length;
            long offset = origin + at / tileBytes * extent + group.offset + run * group.stride + inRun;
            long length = Math.min(group.length - inRun, to - at);
            long count = length < group.length ? 1 : Math.min(group.count - run, (to - at) / length);
            visitor.visit(offset, length, count == 1 ? length : group.stride, count);
            at += length * count;
            if (group.packed + inGroup + length * count == group.packedEnd()) {
                index = (index + 1) % groups.size();
            }
        }
    }

    private int groupAt(long inTile) {
        int low = 0;
        for (int high = groups.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (groups.get(middle).packed <= inTile) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
