package mpi;

/** Where a datatype begins and ends, in array elements. A bound that {@code LB} or {@code UB} has set beats any other. */
record Bounds(int lower, int upper, boolean lowerMarked, boolean upperMarked, boolean isNone) {
    static final Bounds NONE = new Bounds(0, 0, false, false, true);
    static final Bounds ONE_ELEMENT = new Bounds(0, 1, false, false, false);
    static final Bounds LOWER_MARK = new Bounds(0, 0, true, false, false);
    static final Bounds UPPER_MARK = new Bounds(0, 0, false, true, false);

    int extent() {
        return Math.subtractExact(upper, lower);
    }

    /** Returns the bounds of {@code count} copies, {@code stride} apart from {@code start} on. */
    Bounds repeat(int count, long start, long stride) {
        return count == 0 || isNone ? NONE : shift(start).with(shift(start + (count - 1) * stride));
    }

    Bounds with(Bounds other) {
        if (isNone || other.isNone) {
            return isNone ? other : this;
        }
        return new Bounds(
                lowerMarked == other.lowerMarked ? Math.min(lower, other.lower) : lowerMarked ? lower : other.lower,
                upperMarked == other.upperMarked ? Math.max(upper, other.upper) : upperMarked ? upper : other.upper,
                lowerMarked || other.lowerMarked,
                upperMarked || other.upperMarked,
                false);
    }

    private Bounds shift(long by) {
        return new Bounds(Math.toIntExact(lower + by), Math.toIntExact(upper + by), lowerMarked, upperMarked, false);
    }
}
