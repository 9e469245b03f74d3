package io.tandem.internal.job;

import io.tandem.internal.job.wire.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A message that is set at most once, and that each listener hears once, however late it comes. */
final class FirstFailure {
    private final List<Consumer<String>> listeners = new ArrayList<>();
    private volatile @Nullable String message;

    boolean hasHappened() {
        return message != null;
    }

    void announce(String first) {
        List<Consumer<String>> waiting;
        synchronized (this) {
            if (message != null) {
                return;
            }
            message = first;
            waiting = List.copyOf(listeners);
            notifyAll();
        }
        for (Consumer<String> listener : waiting) {
            listener.accept(first);
        }
    }

    void listen(Consumer<String> listener) {
        String past;
        synchronized (this) {
            listeners.add(listener);
            past = message;
        }
        if (past != null) {
            listener.accept(past);
        }
    }

    /** For a failure that is sure to come soon, so an interrupt can wait. */
    synchronized String await() {
        boolean interrupted = false;
        String first;
        while ((first = message) == null) {
            interrupted |= Thread.interrupted();
            Deadline.never().waitOn(this);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return first;
    }
}
