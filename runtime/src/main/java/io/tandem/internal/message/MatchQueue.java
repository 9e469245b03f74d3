package io.tandem.internal.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Things in the order of their coming, each with a source and a tag, of which the oldest that matches is wanted. That is
 * nearly always one of the first, so a walk along the list finds it. Only a queue in which a walk has grown long gets a
 * {@link MatchIndex}, which it keeps until it is empty.
 */
public final class MatchQueue<T> {
    /** A walk past this many costs about as much as keeping an index. */
    private static final int LONGEST_WALK = 128;

    private final boolean holdsWildcards;
    private @Nullable Place<T> oldest;
    private @Nullable Place<T> newest;
    private int size;
    private @Nullable MatchIndex<T> index;

    /** An item's place in a queue. Each item brings its own, so that nothing is allocated. */
    public static final class Place<T> {
        final T item;
        int source;
        int tag;

        /** Orders the places of an index. */
        long number;

        private boolean queued;
        private @Nullable Place<T> older;
        private @Nullable Place<T> newer;

        public Place(T item) {
            this.item = item;
        }

        public boolean isQueued() {
            return queued;
        }

        private boolean matches(int source, int tag) {
            return (this.source == source || this.source == ANY_SOURCE || source == ANY_SOURCE)
                    && (this.tag == tag || this.tag == ANY_TAG || tag == ANY_TAG);
        }
    }

    /** Wildcards stand either in a queue's items, as in receives, or in the questions put to it. */
    MatchQueue(boolean holdsWildcards) {
        this.holdsWildcards = holdsWildcards;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void add(Place<T> place, int source, int tag) {
        place.source = source;
        place.tag = tag;
        place.queued = true;
        place.older = newest;
        if (newest == null) {
            oldest = place;
        } else {
            newest.newer = place;
        }
        newest = place;
        size++;
        if (index != null) {
            index.add(place);
        }
    }

    void remove(Place<T> place) {
        if (place.older == null) {
            oldest = place.newer;
        } else {
            place.older.newer = place.newer;
        }
        if (place.newer == null) {
            newest = place.older;
        } else {
            place.newer.older = place.older;
        }
        place.older = null;
        place.newer = null;
        place.queued = false;
        size--;
        if (index != null) {
            index.remove(place);
            index = size == 0 ? null : index;
        }
    }

    /** Returns the oldest item that matches, and leaves it here. */
    @Nullable
    T find(int source, int tag) {
        int walked = 0;
        for (Place<T> place = oldest; place != null; place = place.newer) {
            if (place.matches(source, tag)) {
                return place.item;
            }
            if (index != null || ++walked == LONGEST_WALK) {
                return index().find(source, tag);
            }
        }
        return null;
    }

    /** Shows the items with a tag to a visitor, which must leave them here. The items must have no wildcards. */
    void forEachWith(int tag, Consumer<T> visitor) {
        if (size > LONGEST_WALK) {
            index().matching(ANY_SOURCE, tag).forEach(place -> visitor.accept(place.item));
            return;
        }
        for (Place<T> place = oldest; place != null; place = place.newer) {
            if (place.tag == tag) {
                visitor.accept(place.item);
            }
        }
    }

    /** Returns the items, oldest first. */
    List<T> all() {
        List<T> items = new ArrayList<>();
        for (Place<T> place = oldest; place != null; place = place.newer) {
            items.add(place.item);
        }
        return items;
    }

    private MatchIndex<T> index() {
        if (index == null) {
            index = new MatchIndex<>(holdsWildcards);
            for (Place<T> place = oldest; place != null; place = place.newer) {
                index.add(place);
            }
        }
        return index;
    }
}
