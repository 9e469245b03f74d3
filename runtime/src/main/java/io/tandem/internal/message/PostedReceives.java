package io.tandem.internal.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives that wait for a message. A message goes to the oldest that matches, found in at most four lookups. */
final class PostedReceives {
    private final KeyedQueues<Receive> queues = new KeyedQueues<>();
    private long posted;
    private int wildcards;

    void add(Receive receive) {
        receive.postingOrder = posted++;
        wildcards += receive.hasWildcard() ? 1 : 0;
        queues.add(Pattern.key(receive.worldSource(), receive.tag), receive.place);
    }

    void remove(Receive receive) {
        wildcards -= receive.hasWildcard() ? 1 : 0;
        queues.remove(receive.place);
    }

    /** Removes and returns the receive that a message matches. */
    @Nullable
    Receive take(int source, int tag) {
        Receive oldest = queues.first(Pattern.key(source, tag));
        for (int pattern = Pattern.EXACT + 1; wildcards > 0 && pattern < Pattern.COUNT; pattern++) {
            Receive other = queues.first(Pattern.key(pattern, source, tag));
            if (other != null && (oldest == null || other.postingOrder < oldest.postingOrder)) {
                oldest = other;
            }
        }
        if (oldest != null) {
            remove(oldest);
        }
        return oldest;
    }

    boolean isEmpty() {
        return queues.isEmpty();
    }

    List<Receive> all() {
        return queues.allItems();
    }
}
