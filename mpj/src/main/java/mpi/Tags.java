package mpi;

import io.tandem.PointToPoint;

/**
 * MPJ Express lets a message have a negative tag, even {@code ANY_TAG}, and programs use -1 to say "stop". Tandem's tags are
 * not negative, so those take the place of some very large ones. The largest of all stay as they are.
 */
final class Tags {
    private static final int NEGATIVES = 1 << 20;
    private static final int ZERO = Integer.MAX_VALUE - NEGATIVES;

    /** Every tag from zero to this one works. */
    static final int UPPER_BOUND = ZERO - NEGATIVES - 1;

    private Tags() {}

    static int toSend(int tag) {
        if (tag < -NEGATIVES || standsForNegative(tag)) {
            throw new IllegalArgumentException("the tag " + tag + " is not from " + -NEGATIVES + " to " + UPPER_BOUND);
        }
        return tag < 0 ? ZERO + tag : tag;
    }

    static int toReceive(int tag) {
        return tag == MPI.ANY_TAG ? PointToPoint.ANY_TAG : toSend(tag);
    }

    static int received(int tag) {
        return tag == PointToPoint.ANY_TAG ? MPI.ANY_TAG : standsForNegative(tag) ? tag - ZERO : tag;
    }

    private static boolean standsForNegative(int tag) {
        return tag > UPPER_BOUND && tag < ZERO;
    }
}
