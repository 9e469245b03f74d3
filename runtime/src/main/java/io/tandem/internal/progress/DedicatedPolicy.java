package io.tandem.internal.progress;

import io.tandem.ProgressEngine;
import io.tandem.ProgressPolicy;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** One thread, started here and pinned if asked, moves all the data. */
public final class DedicatedPolicy implements ProgressPolicy {
    private final OptionalInt core;

    public DedicatedPolicy(OptionalInt core) {
        this.core = core;
    }

    @Override
    public boolean callersDrive() {
        return false;
    }

    @Override
    public void start(ProgressEngine engine) {
        core.ifPresent(Pinning::requireAllowed);
        CompletableFuture<Boolean> inPlace = new CompletableFuture<>();
        ProgressThread.start("tandem-dedicated", engine, () -> {
            try {
                core.ifPresent(Pinning::pinCurrentThread);
            } finally {
                inPlace.complete(true);
            }
            ProgressThread.driveAlone(engine);
        });
        // Pinning takes tens of milliseconds, which the first message should not pay.
        inPlace.join();
    }

    @Override
    public String toString() {
        return core.isPresent() ? "dedicated on core " + core.getAsInt() : "dedicated";
    }
}
