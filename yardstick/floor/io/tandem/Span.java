package io.tandem;

public record Span(Object array, int offset, int count, int width) {
    public static Span of(long[] array) {
        return new Span(array, 0, array.length, 8);
    }

    public static Span of(int[] array) {
        return new Span(array, 0, array.length, 4);
    }

    public static Span of(long[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    Span slice(int from, int length) {
        return new Span(array, offset + java.util.Objects.checkFromIndexSize(from, length, count), length, width);
    }

    int bytes() {
        return count * width;
    }

    void copyTo(Span other) {
        System.arraycopy(array, offset, other.array, other.offset, count);
    }
}
