package io.tandem.internal.data;

import io.tandem.ElementType;
import io.tandem.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** A layout beside its type map as the MPI standard defines it: a plain list of values, and of bound markers. */
record NaiveLayout(Layout layout, List<Value> values, List<Long> lowerMarkers, List<Long> upperMarkers) {
    record Value(ElementType type, long offset) {}

    private static final List<ElementType> TYPES =
            List.of(ElementType.BYTE, ElementType.SHORT, ElementType.INT, ElementType.DOUBLE);

    static NaiveLayout random(Random random, int depth) {
        if (depth == 0) {
            ElementType type = TYPES.get(random.nextInt(TYPES.size()));
            return new NaiveLayout(Layout.of(type), List.of(new Value(type, 0)), List.of(), List.of());
        }
        NaiveLayout part = random(random, depth - 1);
        long count = length(random);
        long length = length(random);
        long step = random.nextLong(-4, 7);
        long[] lengths = LongStream.generate(() -> length(random)).limit(count).toArray();
        long[] places = random.longs(count, -6, 20).toArray();
        Layout base = part.layout;
        return switch (random.nextInt(7)) {
            case 0 -> part.repeated(base.repeat(count), 1, count, 0);
            case 1 -> part.repeated(base.strided(count, length, step), count, length, step * part.extent());
            case 2 -> part.repeated(base.stridedBytes(count, length, 3 * step), count, length, 3 * step);
            case 3 -> blocks(base.indexed(lengths, places), part.times(count), lengths, places, part.extent());
            case 4 -> blocks(base.indexedBytes(lengths, places), part.times(count), lengths, places, 1);
            case 5 -> part.resized(step, random.nextLong(-8, 40));
            default -> {
                List<NaiveLayout> fields = LongStream.range(0, count)
                        .mapToObj(_ -> random(random, random.nextInt(depth)))
                        .toList();
                Layout[] layouts = fields.stream().map(NaiveLayout::layout).toArray(Layout[]::new);
                yield blocks(Layout.struct(lengths, places, layouts), fields, lengths, places, 1);
            }
        };
    }

    long trueLowerBound() {
        return values.stream().mapToLong(Value::offset).min().orElse(0);
    }

    long trueExtent() {
        return LongStream.of(byteOffsets(1)).map(offset -> offset + 1).max().orElse(0) - trueLowerBound();
    }

    long lowerBound() {
        return lowerMarkers.isEmpty() ? trueLowerBound() : Collections.min(lowerMarkers);
    }

    long extent() {
        if (!upperMarkers.isEmpty()) {
            return Collections.max(upperMarkers) - lowerBound();
        }
        int widest =
                values.stream().mapToInt(value -> value.type.byteSize()).max().orElse(1);
        return Math.ceilDiv(trueExtent(), widest) * widest;
    }

    /** Returns where each packed byte of {@code count} elements lies, relative to the first origin. */
    long[] byteOffsets(long count) {
        long extent = count > 1 ? extent() : 0;
        LongStream.Builder offsets = LongStream.builder();
        for (long element = 0; element < count; element++) {
            for (Value value : values) {
                for (int i = 0; i < value.type.byteSize(); i++) {
                    offsets.add(element * extent + value.offset + i);
                }
            }
        }
        return offsets.build().toArray();
    }

    private static long length(Random random) {
        return random.nextInt(12) == 0 ? 0 : random.nextInt(1, 4);
    }

    private List<NaiveLayout> times(long count) {
        return Collections.nCopies((int) count, this);
    }

    private NaiveLayout resized(long lower, long extent) {
        return new NaiveLayout(layout.resized(lower, extent), values, List.of(lower), List.of(lower + extent));
    }

    private NaiveLayout repeated(Layout result, long count, long length, long byteStride) {
        long[] lengths = LongStream.generate(() -> length).limit(count).toArray();
        return blocks(result, times(count), lengths, LongStream.range(0, count).toArray(), byteStride);
    }

    private static NaiveLayout blocks(
            Layout result, List<NaiveLayout> parts, long[] lengths, long[] places, long unit) {
        NaiveLayout all = new NaiveLayout(result, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int block = 0; block < lengths.length; block++) {
            NaiveLayout part = parts.get(block);
            for (long i = 0; i < lengths[block]; i++) {
                long at = places[block] * unit + i * part.extent();
                part.values.forEach(value -> all.values.add(new Value(value.type, at + value.offset)));
                part.lowerMarkers.forEach(marker -> all.lowerMarkers.add(at + marker));
                part.upperMarkers.forEach(marker -> all.upperMarkers.add(at + marker));
            }
        }
        return all;
    }
}
