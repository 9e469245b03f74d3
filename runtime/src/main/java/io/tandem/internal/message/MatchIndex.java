package io.tandem.internal.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;

import io.tandem.internal.message.MatchQueue.Place;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the oldest match in a long {@link MatchQueue} by hashing. A source and a tag have four keys: as they are, and with
 * a wildcard for either or both. Receives are filed under their own key, and a message looks under its four. Messages are
 * filed under their four, and a receive looks under its own.
 */
final class MatchIndex<T> {
    private static final int KEYS = 4;

    private final boolean holdsWildcards;
    private final Long2ObjectHashMap<SequencedSet<Place<T>>> byKey = new Long2ObjectHashMap<>();
    private long added;

    MatchIndex(boolean holdsWildcards) {
        this.holdsWildcards = holdsWildcards;
    }

    void add(Place<T> place) {
        place.number = added++;
        for (int form = 0; form < (holdsWildcards ? 1 : KEYS); form++) {
            byKey.computeIfAbsent(key(form, place.source, place.tag), _ -> LinkedHashSet.newLinkedHashSet(1))
                    .add(place);
        }
    }

    void remove(Place<T> place) {
        for (int form = 0; form < (holdsWildcards ? 1 : KEYS); form++) {
            long key = key(form, place.source, place.tag);
            Set<Place<T>> places = Objects.requireNonNull(byKey.get(key));
            if (places.remove(place) && places.isEmpty()) {
                byKey.remove(key);
            }
        }
    }

    @Nullable
    T find(int source, int tag) {
        Place<T> oldest = null;
        for (int form = 0; form < (holdsWildcards ? KEYS : 1); form++) {
            SequencedSet<Place<T>> places = byKey.get(key(form, source, tag));
            if (places != null && (oldest == null || places.getFirst().number < oldest.number)) {
                oldest = places.getFirst();
            }
        }
        return oldest == null ? null : oldest.item;
    }

    /** Returns the messages that a receive matches, oldest first. */
    Set<Place<T>> matching(int source, int tag) {
        Set<Place<T>> places = byKey.get(key(0, source, tag));
        return places == null ? Set.of() : places;
    }

    private static long key(int form, int source, int tag) {
        return (long) ((form & 1) == 0 ? source : ANY_SOURCE) << Integer.SIZE
                | Integer.toUnsignedLong((form & 2) == 0 ? tag : ANY_TAG);
    }
}
