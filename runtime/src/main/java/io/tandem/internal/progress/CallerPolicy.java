package io.tandem.internal.progress;

import io.tandem.ProgressEngine;
import io.tandem.ProgressPolicy;

/** Callers move the data, and nobody else does. */
public final class CallerPolicy implements ProgressPolicy {
    @Override
    public boolean callersDrive() {
        return true;
    }

    @Override
    public void start(ProgressEngine engine) {}

    @Override
    public String toString() {
        return "caller";
    }
}
