package io.tandem.internal.engine;

/** Work too long for one duty cycle, such as a large copy. */
public interface Chore {
    /** Does the next piece, and returns whether that was the last. */
    boolean step();
}
