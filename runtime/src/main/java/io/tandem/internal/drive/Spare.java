package io.tandem.internal.drive;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One object kept for reuse, so that a steady caller allocates nothing. Threads that find it taken make another. */
public final class Spare<T> {
    private final AtomicReference<@Nullable T> kept = new AtomicReference<>();
    private final Supplier<T> factory;

    public Spare(Supplier<T> factory) {
        this.factory = factory;
    }

    public T take() {
        T object = kept.getAndSet(null);
        return object != null ? object : factory.get();
    }

    public void giveBack(T object) {
        kept.setRelease(object);
    }
}
