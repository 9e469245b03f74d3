package io.tandem.internal.message;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** A first-in, first-out queue for each key. Items bring their own places, so nothing is allocated or searched. */
final class KeyedQueues<T> {
    private final Long2ObjectHashMap<Place<T>> heads = new Long2ObjectHashMap<>();

    /** The head of one queue, which is not in the map: most of the time there is only one, and it needs no hashing. */
    private @Nullable Place<T> front;

    /** An item's place in a circular list. */
    static final class Place<T> {
        final T item;
        private long key;
        private boolean queued;
        private Place<T> next = this;
        private Place<T> previous = this;

        Place(T item) {
            this.item = item;
        }

        boolean isQueued() {
            return queued;
        }
    }

    boolean isEmpty() {
        return front == null && heads.isEmpty();
    }

    void add(long key, Place<T> place) {
        place.key = key;
        place.queued = true;
        Place<T> head = headOf(key);
        if (head == null) {
            if (front == null) {
                front = place;
            } else {
                heads.put(key, place);
            }
            return;
        }
        place.next = head;
        place.previous = head.previous;
        head.previous.next = place;
        head.previous = place;
    }

    @Nullable
    T first(long key) {
        Place<T> head = headOf(key);
        return head == null ? null : head.item;
    }

    @SuppressWarnings("ReferenceEquality") // Links of a list.
    void remove(Place<T> place) {
        place.queued = false;
        Place<T> successor = place.next == place ? null : place.next;
        if (front == place) {
            front = successor;
        } else if (successor == null) {
            heads.remove(place.key);
        } else if (headOf(place.key) == place) {
            heads.put(place.key, successor);
        }
        place.previous.next = place.next;
        place.next.previous = place.previous;
        place.next = place;
        place.previous = place;
    }

    /** Returns the item behind the one at {@code place}, unless that is the last of its key. */
    @Nullable
    @SuppressWarnings("ReferenceEquality") // Links of a list.
    T after(Place<T> place) {
        return headOf(place.key) == place.next ? null : place.next.item;
    }

    /** Returns the items of one key, oldest first. */
    List<T> items(long key) {
        List<T> items = new ArrayList<>();
        Place<T> head = headOf(key);
        if (head != null) {
            collect(head, items);
        }
        return items;
    }

    List<T> allItems() {
        List<T> items = new ArrayList<>();
        if (front != null) {
            collect(front, items);
        }
        for (Place<T> head : heads.values()) {
            collect(head, items);
        }
        return items;
    }

    private @Nullable Place<T> headOf(long key) {
        return front != null && front.key == key ? front : heads.isEmpty() ? null : heads.get(key);
    }

    @SuppressWarnings("ReferenceEquality")
    private static <T> void collect(Place<T> head, List<T> items) {
        Place<T> place = head;
        do {
            items.add(place.item);
            place = place.next;
        } while (place != head);
    }
}
