package io.tandem.internal.message;

import io.tandem.PointToPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that came before their receives. Each is queued under every pattern that a receive has ever asked by, so a
 * receive finds its oldest match in one lookup, and a program pays only for the wildcards that it uses.
 */
final class EarlyArrivals {
    private final KeyedQueues<Arrival> queues = new KeyedQueues<>();
    /** A bit for each pattern. The queue of anything holds the order of arrival, from which the others are built. */
    private int patternsKept = 1 << Pattern.EXACT | 1 << Pattern.ANYTHING;

    void add(Arrival arrival) {
        for (int pattern = 0; pattern < Pattern.COUNT; pattern++) {
            if (keeps(pattern)) {
                add(arrival, pattern);
            }
        }
    }

    void remove(Arrival arrival) {
        for (int pattern = 0; pattern < Pattern.COUNT; pattern++) {
            if (keeps(pattern)) {
                queues.remove(arrival.place(pattern));
            }
        }
    }

    /** Returns the oldest message that matches, and leaves it here. */
    @Nullable
    Arrival find(int source, int tag) {
        if (queues.isEmpty()) {
            return null;
        }
        int pattern = Pattern.of(source, tag);
        if (!keeps(pattern)) {
            patternsKept |= 1 << pattern;
            all().forEach(arrival -> add(arrival, pattern));
        }
        return queues.first(Pattern.key(source, tag));
    }

    /** Continues a {@link #find} from any source. */
    @Nullable
    Arrival nextWithSameTag(Arrival arrival) {
        return queues.after(arrival.place(Pattern.of(PointToPoint.ANY_SOURCE, arrival.tag)));
    }

    List<Arrival> all() {
        return queues.items(Pattern.key(PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG));
    }

    private void add(Arrival arrival, int pattern) {
        queues.add(Pattern.key(pattern, arrival.source, arrival.tag), arrival.place(pattern));
    }

    private boolean keeps(int pattern) {
        return (patternsKept & 1 << pattern) != 0;
    }
}
