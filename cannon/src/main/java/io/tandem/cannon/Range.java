package io.tandem.cannon;

/** The indices from {@code start} up to, but without, {@code end}. */
public record Range(long start, long end) {
    public Range {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("No range runs from " + start + " to " + end);
        }
    }

    /**
     * Returns one of the nearly equal parts of the indices below {@code length}. Cutting into a multiple of {@code
     * parts} keeps these cuts and adds more.
     */
    public static Range part(long length, int index, int parts) {
        return new Range(cut(length, index, parts), cut(length, index + 1, parts));
    }

    private static long cut(long length, int index, int parts) {
        return length / parts * index + length % parts * index / parts;
    }

    public long length() {
        return end - start;
    }

    public boolean contains(long index) {
        return index >= start && index < end;
    }
}
