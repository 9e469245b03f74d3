package io.tandem.internal.message;

import io.tandem.PointToPoint;

/** The four ways in which a receive can name a message: with or without its source, with or without its tag. */
final class Pattern {
    static final int EXACT = 0;
    static final int ANY_SOURCE = 1;
    static final int ANY_TAG = 2;
    static final int ANYTHING = ANY_SOURCE | ANY_TAG;
    static final int COUNT = 4;

    private Pattern() {}

    static int of(int source, int tag) {
        return (source == PointToPoint.ANY_SOURCE ? ANY_SOURCE : 0) | (tag == PointToPoint.ANY_TAG ? ANY_TAG : 0);
    }

    /** Returns the key of a source and a tag, either of which may be a wildcard. */
    static long key(int source, int tag) {
        return (long) source << 32 | Integer.toUnsignedLong(tag);
    }

    /** Returns the key under which a receive of this pattern asks for a message. */
    static long key(int pattern, int source, int tag) {
        return key(
                (pattern & ANY_SOURCE) == 0 ? source : PointToPoint.ANY_SOURCE,
                (pattern & ANY_TAG) == 0 ? tag : PointToPoint.ANY_TAG);
    }

    static String describe(int source, int tag) {
        return (source == PointToPoint.ANY_SOURCE ? "any rank" : "rank " + source)
                + (tag == PointToPoint.ANY_TAG ? " with any tag" : " with tag " + tag);
    }
}
