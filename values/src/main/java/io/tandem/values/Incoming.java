package io.tandem.values;

import io.tandem.values.internal.exchange.Receipt;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The receive of a value, under way. Like a {@link io.tandem.Request} it stays done, and stays pending after a deadline or an
 * interrupt. Only Tandem implements this interface.
 *
 * @param <T> the type of the value
 */
public interface Incoming<T extends @Nullable Object> {
    /**
     * Waits for the value.
     *
     * @throws ValueException if it could not be sent, or is not of the type asked for
     * @throws java.util.concurrent.CancellationException if the receive was cancelled
     */
    T await();

    /** As {@link #await()}, for at most {@code timeout}. */
    T await(Duration timeout);

    /** Moves data once, if the policy lets callers, and returns whether {@link #await()} would not have to wait. */
    boolean test();

    /** Returns the sender's rank, once the receive is done. */
    int source();

    /** Returns the value's tag, once the receive is done. */
    int tag();

    /** Withdraws the receive if it has not matched a value, and returns whether it did. */
    boolean cancel();

    /** Returns a future of the value, which behaves as {@link io.tandem.Request#toFuture()} does. */
    CompletableFuture<T> toFuture();

    /** Waits until one has matched a value or ended, and returns its index, or -1 if the list is empty. */
    static int awaitAny(List<? extends Incoming<?>> receives) {
        return Receipt.awaitAny(receives);
    }
}
