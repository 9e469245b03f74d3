package io.tandem;

/**
 * The indices from {@code start} up to, but without, {@code end}.
 *
 * {@snippet :
 * Range mine = Range.block(rows, world.rank(), world.size());
 * }
 */
public record Range(long start, long end) {
    /** Throws {@link IllegalArgumentException} if {@code start} is negative or after {@code end}. */
    public Range {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("no range runs from " + start + " to " + end);
        }
    }

    /**
     * Cuts the indices below {@code length} into blocks whose lengths differ by at most one, and returns one of them. Block
     * p starts at {@code length * p / parts}, rounded down, so cutting into a multiple of {@code parts} keeps these cuts.
     */
    public static Range block(long length, int part, int parts) {
        if (length < 0 || part < 0 || part >= parts) {
            throw new IllegalArgumentException(
                    "%d indices in %d blocks have no block %d".formatted(length, parts, part));
        }
        return new Range(cut(length, part, parts), cut(length, part + 1, parts));
    }

    /** Returns the number of the {@link #block} that contains {@code index}. */
    public static int ownerOf(long index, long length, int parts) {
        if (index < 0 || index >= length || parts < 1) {
            throw new IllegalArgumentException(
                    "%d indices in %d blocks have no index %d".formatted(length, parts, index));
        }
        // A search, because the formula's product may overflow.
        int first = 0;
        int last = parts - 1;
        while (first < last) {
            int middle = (first + last + 1) >>> 1;
            if (cut(length, middle, parts) <= index) {
                first = middle;
            } else {
                last = middle - 1;
            }
        }
        return first;
    }

    /** Returns the number of indices. */
    public long length() {
        return end - start;
    }

    /** Returns whether {@code index} is one of them. */
    public boolean contains(long index) {
        return index >= start && index < end;
    }

    /** Returns the indices that both ranges have. Even if there are none, the result lies within this range. */
    public Range intersection(Range other) {
        return new Range(Math.clamp(other.start, start, end), Math.clamp(other.end, start, end));
    }

    private static long cut(long length, int part, int parts) {
        return length / parts * part + length % parts * part / parts;
    }
}
