package io.tandem.internal.window;

import io.tandem.Layout;
import io.tandem.Target;
import io.tandem.internal.data.Layouts;
import org.agrona.collections.LongArrayList;

/** The stretches of a target's memory that an access touches, in the order of its packed data. */
final class Runs {
    private final LongArrayList startsAndLengths = new LongArrayList();

    /** Throws {@link IndexOutOfBoundsException} unless all of them lie within the part. */
    Runs(String call, Part part, Target target, long bytes) {
        if (target.offset() < 0 || target.offset() > part.bytes() / part.elementBytes()) {
            throw outOfBounds(call, part, target, bytes + " bytes from there on");
        }
        long origin = target.offset() * part.elementBytes();
        Layout layout = target.layout();
        if (layout == null) {
            add(call, part, target, origin, bytes);
        } else if (layout.byteSize() == 0 || bytes % layout.byteSize() != 0) {
            throw new IllegalArgumentException(call + " moves " + bytes + " bytes, which do not make whole elements of "
                    + layout.byteSize() + " bytes in the target's layout");
        } else {
            Layouts.forEachRun(
                    layout,
                    bytes / layout.byteSize(),
                    (start, _, length) -> add(call, part, target, origin + start, length));
        }
    }

    int count() {
        return startsAndLengths.size() / 2;
    }

    long start(int run) {
        return startsAndLengths.getLong(2 * run);
    }

    long length(int run) {
        return startsAndLengths.getLong(2 * run + 1);
    }

    private void add(String call, Part part, Target target, long start, long length) {
        if (start < 0 || length > part.bytes() - start) {
            throw outOfBounds(call, part, target, "the bytes " + start + " to " + (start + length - 1));
        }
        startsAndLengths.addLong(start);
        startsAndLengths.addLong(length);
    }

    private static IndexOutOfBoundsException outOfBounds(String call, Part part, Target target, String touched) {
        return new IndexOutOfBoundsException(
                "%s at offset %d touches %s, but the window of rank %d has %d elements in %d bytes"
                        .formatted(
                                call,
                                target.offset(),
                                touched,
                                part.member(),
                                part.bytes() / part.elementBytes(),
                                part.bytes()));
    }
}
