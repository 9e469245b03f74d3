package io.tandem.collectives.internal;

/**
 * Fits any number of ranks to the corners of a hypercube. As many of the first ranks as are too many pair up; the even
 * one of a pair is a guest, whose vector the odd one takes on. Corners are in rank order.
 *
 * @param corners the largest power of two that is at most the number of ranks
 * @param pairs the number of guests
 */
record Hypercube(int rank, int corners, int pairs) {
    static Hypercube of(Call call) {
        int corners = Integer.highestOneBit(call.size());
        return new Hypercube(call.rank(), corners, call.size() - corners);
    }

    /** Returns whether this rank leaves its work to the next. */
    boolean isGuest() {
        return rank < 2 * pairs && rank % 2 == 0;
    }

    /** Returns whether this rank works for the previous one too. */
    boolean hasGuest() {
        return rank < 2 * pairs && rank % 2 == 1;
    }

    int dimensions() {
        return Integer.numberOfTrailingZeros(corners);
    }

    int corner() {
        return rank < 2 * pairs ? rank / 2 : rank - pairs;
    }

    int rankAt(int corner) {
        return corner < pairs ? 2 * corner + 1 : corner + pairs;
    }

    /** Returns the rank at the other end of this corner's edge in a dimension. */
    int neighbor(int dimension) {
        return rankAt(corner() ^ (1 << dimension));
    }
}
