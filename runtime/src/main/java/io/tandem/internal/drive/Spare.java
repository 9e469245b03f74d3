package io.tandem.internal.drive;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One object kept for reuse, so that a steady caller allocates nothing. Only the thread that gave it back may take it
 * again, which needs no atomic operation. Other threads make their own.
 */
public final class Spare<T> {
    private final Supplier<T> factory;
    private @Nullable Kept<T> kept;

    private static final class Kept<T> {
        final long threadId = Thread.currentThread().threadId();
        final T object;
        boolean taken;

        Kept(T object) {
            this.object = object;
        }
    }

    public Spare(Supplier<T> factory) {
        this.factory = factory;
    }

    public T take() {
        Kept<T> last = kept;
        if (last == null || last.threadId != Thread.currentThread().threadId() || last.taken) {
            return factory.get();
        }
        last.taken = true;
        return last.object;
    }

    /** For the thread that took it. */
    @SuppressWarnings("ReferenceEquality") // Asks whether it is the very object.
    public void giveBack(T object) {
        Kept<T> last = kept;
        if (last != null && last.object == object) {
            last.taken = false;
        } else {
            kept = new Kept<>(object);
        }
    }
}
