package io.tandem.internal.progress;

import io.tandem.ProgressEngine;
import io.tandem.ProgressPolicy;
import java.util.BitSet;
import java.util.OptionalInt;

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
        ProgressThread.start("tandem-dedicated", engine, () -> {
            if (core.isPresent()) {
                BitSet cores = new BitSet();
                cores.set(core.getAsInt());
                Pinning.pinCurrentThread(cores);
            }
            ProgressThread.driveAlone(engine);
        });
    }

    @Override
    public String toString() {
        return core.isPresent() ? "dedicated on core " + core.getAsInt() : "dedicated";
    }
}
