package io.tandem.internal.engine;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a protocol keeps for each peer, made when it is first wanted. For the engine's owner. */
public final class PerPeer<T> {
    private final Function<Peer, T> factory;
    private @Nullable Object[] values = {};

    public PerPeer(Function<Peer, T> factory) {
        this.factory = factory;
    }

    @SuppressWarnings("unchecked") // Only the factory's values are stored.
    public T of(Peer peer) {
        Object value = peer.rank() < values.length ? values[peer.rank()] : null;
        return value != null ? (T) value : add(peer);
    }

    private T add(Peer peer) {
        if (peer.rank() >= values.length) {
            values = Arrays.copyOf(values, Math.max(peer.rank() + 1, 2 * values.length));
        }
        T value = factory.apply(peer);
        values[peer.rank()] = value;
        return value;
    }
}
