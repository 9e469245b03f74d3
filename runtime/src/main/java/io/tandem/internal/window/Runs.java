package io.tandem.internal.window;

import io.tandem.Layout;
import io.tandem.Target;
import io.tandem.internal.data.Layouts;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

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
        } else {
            Layouts.forEachRun(
                    layout.firstBytes(bytes), 1, (start, _, length) -> add(call, part, target, origin + start, length));
        }
    }

    private Runs() {}

    /** Returns whether each run holds only whole values of this size. */
    boolean holdWhole(int valueBytes) {
        for (int run = 0; run < count(); run++) {
            if (length(run) % valueBytes != 0) {
                return false;
            }
        }
        return true;
    }

    /** Returns the runs with the padding of their pairs, or null unless all the data lies as {@link PaddedPairs}. */
    @Nullable
    Runs withPadding() {
        Runs padded = new Runs();
        long start = 0;
        boolean insidePair = false;
        for (int run = 0; run < count(); run++) {
            // A run is a pair's value, its location, or its location and then the next pair's value.
            long length = length(run);
            if (!insidePair && length == Short.BYTES) {
                start = start(run);
                insidePair = true;
            } else if (!insidePair
                    || start(run) != start(run - 1) + length(run - 1) + PaddedPairs.PADDING_BYTES
                    || (length != Integer.BYTES && length != Integer.BYTES + Short.BYTES)) {
                return null;
            } else if (length == Integer.BYTES) {
                padded.startsAndLengths.addLong(start);
                padded.startsAndLengths.addLong(start(run) + length - start);
                insidePair = false;
            }
        }
        return padded;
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
