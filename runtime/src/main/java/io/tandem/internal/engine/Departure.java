package io.tandem.internal.engine;

/** Hears when an outbox no longer needs a frame's payload. */
public interface Departure {
    /** The frame is on its way or, if {@code delivered} is false, its link has ended. */
    void departed(boolean delivered);
}
