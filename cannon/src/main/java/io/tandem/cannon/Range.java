package io.tandem.cannon;

/** The indices from {@code start} up to, but without, {@code end}. */
public record Range(long start, long end) {
    public Range {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("No range runs from " + start + " to " + end);
        }
    }

    public long length() {
        return end - start;
    }

    public boolean contains(long index) {
        return index >= start && index < end;
    }
}
