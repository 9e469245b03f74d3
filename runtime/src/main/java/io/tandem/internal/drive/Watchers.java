package io.tandem.internal.drive;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The signals of a {@link Condition}. Usually there are none, and then signalling costs one read. Whoever makes the
 * condition true must do so with a volatile write, or a write and a full fence, before signalling.
 */
public abstract class Watchers implements Condition {
    private @Nullable List<Runnable> signals;
    private volatile boolean watched;

    @Override
    public final synchronized void watch(Runnable signal) {
        if (signals == null) {
            signals = new ArrayList<>(1);
        }
        signals.add(signal);
        watched = true;
    }

    @Override
    public final synchronized void unwatch(Runnable signal) {
        if (signals != null && signals.remove(signal)) {
            watched = !signals.isEmpty();
        }
    }

    protected final void signalWatchers() {
        if (watched) {
            signalEach();
        }
    }

    /** From the last, because a signal may remove itself. */
    private synchronized void signalEach() {
        List<Runnable> present = Objects.requireNonNull(signals);
        for (int i = present.size() - 1; i >= 0; i--) {
            present.get(i).run();
        }
    }
}
