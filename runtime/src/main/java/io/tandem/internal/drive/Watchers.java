package io.tandem.internal.drive;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The signals of a {@link Waitable}. Usually there are none, and then signalling costs one read. Whoever makes the
 * condition true must do so with a volatile write, before signalling.
 */
public abstract class Watchers implements Waitable {
    private static final Runnable[] NONE = {};

    @SuppressWarnings("VolatileArrayField") // Replaced, never changed.
    private volatile Runnable @Nullable [] signals;

    @Override
    public final synchronized void watch(Runnable signal) {
        Runnable[] present = signals == null ? NONE : signals;
        Runnable[] more = Arrays.copyOf(present, present.length + 1);
        more[present.length] = signal;
        signals = more;
    }

    @Override
    public final synchronized void unwatch(Runnable signal) {
        Runnable[] present = signals == null ? NONE : signals;
        Runnable[] fewer =
                Arrays.stream(present).filter(each -> !each.equals(signal)).toArray(Runnable[]::new);
        signals = fewer.length == 0 ? null : fewer;
    }

    protected final void signalWatchers() {
        Runnable[] present = signals;
        if (present != null) {
            for (Runnable signal : present) {
                signal.run();
            }
        }
    }
}
