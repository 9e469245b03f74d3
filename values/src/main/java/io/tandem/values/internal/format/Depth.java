package io.tandem.values.internal.format;

/** Counts how deep a walk is in a value, to end it before the stack does. */
final class Depth {
    /** The walk needs a larger stack. */
    static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        Exceeded() {
            super(null, null, false, false);
        }
    }

    private int left;

    void limitTo(int levels) {
        left = levels;
    }

    void enter() {
        if (--left < 0) {
            throw new Exceeded();
        }
    }

    void leave() {
        left++;
    }
}
