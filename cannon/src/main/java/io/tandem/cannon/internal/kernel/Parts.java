package io.tandem.cannon.internal.kernel;

import io.tandem.cannon.Range;

/** Divides indices among ranks, panels or workers. */
public final class Parts {
    private Parts() {}

    /**
     * Returns one of the nearly equal parts of the indices below {@code length}. Cutting into a multiple of {@code
     * parts} keeps these cuts and adds more.
     */
    public static Range of(long length, int index, int parts) {
        return new Range(cut(length, index, parts), cut(length, index + 1, parts));
    }

    private static long cut(long length, int index, int parts) {
        return length / parts * index + length % parts * index / parts;
    }
}
