package io.tandem.internal.drive;

/** A condition that a thread can sleep on. */
public interface Waitable extends Condition {
    /** Has {@code signal} run whenever the condition may have come true. Check {@link #isReady} afterwards. */
    void watch(Runnable signal);

    void unwatch(Runnable signal);
}
