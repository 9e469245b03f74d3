package io.tandem.collectives.internal;

import java.util.HashMap;
import java.util.Map;

/** Which ranks of a communicator share a host. Immutable. */
public final class Hosts {
    /** The ranks of each host form a ring, in rank order. */
    private final int[] next;

    private final int[] previous;
    private final int count;

    /** Takes for each rank a number that the ranks of one host share. */
    public Hosts(int[] numbers) {
        next = new int[numbers.length];
        previous = new int[numbers.length];
        Map<Integer, Integer> lastOnHost = new HashMap<>();
        for (int rank = 0; rank < numbers.length; rank++) {
            Integer last = lastOnHost.put(numbers[rank], rank);
            previous[rank] = last == null ? rank : last;
            next[rank] = last == null ? rank : next[last];
            next[previous[rank]] = rank;
            previous[next[rank]] = rank;
        }
        count = lastOnHost.size();
    }

    int ranks() {
        return next.length;
    }

    int count() {
        return count;
    }

    /** Returns the next rank on the same host. The first follows the last. */
    int after(int rank) {
        return next[rank];
    }

    /** Returns whether a rank is the first of its host, counting from {@code root} and round the end. */
    boolean leads(int rank, int root) {
        return Math.floorMod(previous[rank] - root, ranks()) >= Math.floorMod(rank - root, ranks());
    }
}
