package io.tandem;

/**
 * Something that is being made.
 *
 * @param value may be used once the request is done
 * @param <T> what is being made
 */
public record Pending<T>(T value, Request request) {
    /** Waits for the request and returns the value. */
    public T await() {
        request.await();
        return value;
    }
}
