package io.tandem.values;

import org.jspecify.annotations.Nullable;

/**
 * A value with its envelope.
 *
 * @param source the sender's rank
 * @param <T> the type of the value
 */
public record Received<T extends @Nullable Object>(T value, int source, int tag) {}
