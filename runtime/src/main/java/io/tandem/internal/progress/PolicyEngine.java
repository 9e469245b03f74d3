package io.tandem.internal.progress;

import io.tandem.ProgressEngine;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Patience;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** The engine as it is handed to a policy. */
public final class PolicyEngine implements ProgressEngine {
    /** A caller that is found inside a call counts as this many calls, which is very busy. */
    private static final long ATTENDANCE = 1000;

    private final Driver driver;

    private final Patience patience;
    private final BooleanSupplier open;
    private final BiConsumer<String, Throwable> onFailure;
    private long attendance;

    /** Whoever makes {@code open} false must wake the baton's holder. */
    public PolicyEngine(
            Driver driver, Patience patience, BooleanSupplier open, BiConsumer<String, Throwable> onFailure) {
        this.driver = driver;

        this.patience = patience;
        this.open = open;
        this.onFailure = onFailure;
    }

    @Override
    public int doWork() {
        return isOpen() ? driver.doWork() : 0;
    }

    @Override
    public void drive() {
        long seen = driver.callerActivity();
        // A caller that has come by is likely to call again, and is quicker with the engine in its own hands.
        driver.runUntil(() -> !isOpen() || driver.callerActivity() != seen, patience);
    }

    @Override
    public long callerActivity() {
        // On crowded cores a caller often goes without one for longer than a policy waits. It needs no stand-in.
        attendance += driver.isAttended() ? ATTENDANCE : 0;
        return driver.callerActivity() + attendance;
    }

    /** Returns a number that changes whenever a thread reads the links. */
    long reads() {
        return driver.reads();
    }

    @Override
    public boolean isOpen() {
        return open.getAsBoolean();
    }

    @Override
    public void fail(String message, Throwable cause) {
        onFailure.accept(message, cause);
    }
}
