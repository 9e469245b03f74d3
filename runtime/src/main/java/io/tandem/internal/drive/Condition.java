package io.tandem.internal.drive;

/** Something that a thread runs the machine for. Safe to ask from any thread, and cheap. */
@FunctionalInterface
public interface Condition {
    boolean isReady();

    /**
     * Has {@code signal} run whenever the condition may have come true. Check {@link #isReady} afterwards. A thread that
     * waits for a condition without signals learns of it only while it is the one that runs the machine.
     */
    default void watch(Runnable signal) {}

    default void unwatch(Runnable signal) {}
}
