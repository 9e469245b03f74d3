package io.tandem.internal.progress;

import io.tandem.ProgressEngine;
import io.tandem.internal.drive.Baton;
import io.tandem.internal.drive.Condition;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Patience;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** The engine as it is handed to a policy. */
public final class PolicyEngine implements ProgressEngine {
    private final Driver driver;
    private final Baton baton;
    private final Patience patience;
    private final BooleanSupplier open;
    private final BiConsumer<String, Throwable> onFailure;

    /** Whoever makes {@code open} false must wake the baton's holder. */
    public PolicyEngine(
            Driver driver, Patience patience, BooleanSupplier open, BiConsumer<String, Throwable> onFailure) {
        this.driver = driver;
        this.baton = driver.baton();
        this.patience = patience;
        this.open = open;
        this.onFailure = onFailure;
    }

    @Override
    public int doWork() {
        if (!isOpen() || isWantedByCaller() || !baton.tryTake()) {
            return 0;
        }
        int work = baton.doWork();
        baton.release();
        return work;
    }

    @Override
    public void drive() {
        if (!baton.tryTake()) {
            awaitRelease();
            return;
        }
        long commands = baton.postedCommandsRun();
        // A caller that has had to post is likely to call again, and is quicker with the engine in its own hands.
        Condition unwanted = () ->
                !isOpen() || isWantedByCaller() || (driver.callersDrive() && baton.postedCommandsRun() != commands);
        try {
            driver.runUntil(unwanted, false, patience, Driver.FOREVER);
        } finally {
            baton.release();
        }
    }

    @Override
    public long callerActivity() {
        return driver.callerActivity();
    }

    @Override
    public boolean isOpen() {
        return open.getAsBoolean();
    }

    @Override
    public void fail(String message, Throwable cause) {
        onFailure.accept(message, cause);
    }

    private boolean isWantedByCaller() {
        return driver.callersDrive() && baton.hasContenders();
    }

    private void awaitRelease() {
        baton.joinContenders();
        if (!baton.isFree() && isOpen()) {
            LockSupport.park(this);
        }
        baton.leaveContenders();
    }
}
