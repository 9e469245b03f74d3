package io.tandem.internal.data;

import io.tandem.Layout;

/** Layouts as groups of equal runs at equal distances, of which a column of any length needs only one. */
public final class Strides {
    /** Takes {@code count} runs of {@code length} bytes, which start {@code stride} bytes apart. */
    @FunctionalInterface
    public interface Sink {
        void add(long offset, long length, long stride, long count);
    }

    private Strides() {}

    /** Reports the groups of one element, in packed order. */
    public static void forEach(Layout layout, Sink sink) {
        TypeMap map = TypeMap.of(layout);
        if (map.byteSize() > 0) {
            visit(map.shape(), map.start(), sink);
        }
    }

    private static void visit(Shape shape, long at, Sink sink) {
        if (!(shape instanceof Repetition copies)) {
            shape.forEachRun(at, 0, (offset, _, length) -> sink.add(offset, length, length, 1));
        } else if (copies.part() instanceof Run(long length)) {
            sink.add(at, length, copies.stride(), copies.count());
        } else {
            for (long i = 0; i < copies.count(); i++) {
                visit(copies.part(), at + i * copies.stride(), sink);
            }
        }
    }
}
