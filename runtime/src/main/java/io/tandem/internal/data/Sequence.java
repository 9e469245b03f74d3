package io.tandem.internal.data;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Two or more shapes at offsets of their own, packed one after the other. */
final class Sequence implements Shape {
    /** A shape, and the offset of its first packed byte. */
    record Part(Shape shape, long offset) {}

    private final Shape[] shapes;
    private final long[] offsets;
    /** Where each part starts in the packed data, and lastly where that ends. */
    private final long[] packedOffsets;
    /** The parts' indexes by ascending lower bound, so that an overlap is found without trying every part. */
    private final int[] byLower;
    /** The highest upper bound among the parts up to each place in {@link #byLower}. */
    private final long[] highestUpper;

    /** Threads may race on this: at worst each does the check. */
    private boolean knownApart;

    private Sequence(List<Part> parts) {
        int count = parts.size();
        shapes = new Shape[count];
        offsets = new long[count];
        packedOffsets = new long[count + 1];
        for (int i = 0; i < count; i++) {
            shapes[i] = parts.get(i).shape;
            offsets[i] = Math.subtractExact(parts.get(i).offset, parts.getFirst().offset);
            packedOffsets[i + 1] = Math.addExact(packedOffsets[i], shapes[i].byteSize());
        }
        byLower = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingLong(this::lowerOf))
                .mapToInt(Integer::intValue)
                .toArray();
        highestUpper = new long[count];
        long highest = Long.MIN_VALUE;
        for (int place = 0; place < count; place++) {
            highest = Math.max(highest, Math.addExact(offsets[byLower[place]], shapes[byLower[place]].upper()));
            highestUpper[place] = highest;
        }
    }

    /**
     * Returns the simplest shape for the parts, and where it starts.
     *
     * @throws ArithmeticException if its size or bounds overflow
     */
    static Part join(List<Part> parts) {
        List<Part> merged = new ArrayList<>();
        for (Part part : parts) {
            if (!merged.isEmpty()
                    && merged.getLast() instanceof Part(Run(long before), long offset)
                    && part.shape instanceof Run(long after)
                    && Math.addExact(offset, before) == part.offset) {
                merged.set(merged.size() - 1, new Part(new Run(Math.addExact(before, after)), offset));
            } else if (part.shape.byteSize() > 0) {
                merged.add(part);
            }
        }
        return switch (merged.size()) {
            case 0 -> new Part(Run.EMPTY, 0);
            case 1 -> merged.getFirst();
            default -> new Part(new Sequence(merged), merged.getFirst().offset);
        };
    }

    @Override
    public long byteSize() {
        return packedOffsets[shapes.length];
    }

    @Override
    public long lower() {
        return lowerOf(byLower[0]);
    }

    @Override
    public long upper() {
        return highestUpper[shapes.length - 1];
    }

    @Override
    public void move(
            Direction direction, Memory memory, long at, long skip, MemorySegment packed, long packedAt, long length) {
        int found = skip == 0 ? 0 : Arrays.binarySearch(packedOffsets, skip);
        long done = 0;
        for (int i = found >= 0 ? found : -found - 2; done < length; i++) {
            long from = skip + done;
            long bytes = Math.min(length - done, packedOffsets[i + 1] - from);
            shapes[i].move(direction, memory, at + offsets[i], from - packedOffsets[i], packed, packedAt + done, bytes);
            done += bytes;
        }
    }

    @Override
    public void forEachRun(long at, long packedAt, RunConsumer consumer) {
        for (int i = 0; i < shapes.length; i++) {
            shapes[i].forEachRun(at + offsets[i], packedAt + packedOffsets[i], consumer);
        }
    }

    @Override
    public boolean anyPartOverlaps(long at, Shape other, long otherAt) {
        long end = otherAt + other.upper() - at;
        int place = firstPlaceReaching(otherAt + other.lower() - at);
        for (; place < shapes.length && lowerOf(byLower[place]) < end; place++) {
            if (Shape.overlap(shapes[byLower[place]], at + offsets[byLower[place]], other, otherAt)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean namesAByteTwice() {
        for (int place = 0; !knownApart && place < shapes.length; place++) {
            int one = byLower[place];
            if (shapes[one].namesAByteTwice()) {
                return true;
            }
            long end = offsets[one] + shapes[one].upper();
            for (int later = place + 1; later < shapes.length && lowerOf(byLower[later]) < end; later++) {
                int other = byLower[later];
                if (Shape.overlap(shapes[one], offsets[one], shapes[other], offsets[other])) {
                    return true;
                }
            }
        }
        knownApart = true;
        return false;
    }

    /** Returns a place in {@link #byLower} before which every part ends at or below {@code offset}. */
    private int firstPlaceReaching(long offset) {
        int found = Arrays.binarySearch(highestUpper, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private long lowerOf(int part) {
        return Math.addExact(offsets[part], shapes[part].lower());
    }
}
