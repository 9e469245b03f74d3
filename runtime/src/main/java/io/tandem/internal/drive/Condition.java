package io.tandem.internal.drive;

/** Something that a thread runs the machine for. Safe to ask from any thread, and cheap. */
@FunctionalInterface
public interface Condition {
    boolean isReady();
}
