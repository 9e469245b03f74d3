package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * One collective call on all ranks.
 *
 * @param count the elements of a part or a vector; where parts differ, their scale
 */
record Scenario(
        Kind kind, List<Integer> hosts, int root, int count, long elementBytes, Counts counts, Set<Option> options) {

    enum Option {
        IN_PLACE,
        COMMUTATIVE,
        STREAMING
    }

    /** How the parts differ, in the collectives whose parts may. */
    enum Counts {
        EQUAL,
        /** Rank 1's parts are far larger than the rest. */
        SKEWED,
        /** Two parts in three are empty. */
        GAPPED
    }

    /** Returns a scenario on one host, with root 0 and equal parts of 8-byte elements. */
    static Scenario of(Kind kind, int size, int count, Option... options) {
        return new Scenario(kind, Collections.nCopies(size, 0), 0, count, 8, Counts.EQUAL, Set.of(options));
    }

    int size() {
        return hosts.size();
    }

    boolean has(Option option) {
        return options.contains(option);
    }

    /** Returns the elements in the part that belongs to a rank. */
    int partOf(int rank) {
        return switch (counts) {
            case EQUAL -> count;
            case SKEWED -> rank == 1 ? 9 * count : count + rank % 2;
            case GAPPED -> rank % 3 == 1 ? count : 0;
        };
    }

    /** Returns the elements that one rank sends another in an all-to-all. In place, the two directions must agree. */
    int between(int from, int to) {
        return partOf(has(Option.IN_PLACE) ? from ^ to : (from + 2 * to) % (size() + 1));
    }

    /** Returns the ranks at the given offsets, as on a ring; the last rank's first neighbour is missing. */
    List<Integer> neighbors(int rank, int direction) {
        List<Integer> neighbors = new ArrayList<>();
        for (int offset : new int[] {1, -1, 0, 2, 1}) {
            neighbors.add(Math.floorMod(rank + direction * offset, size()));
        }
        if (size() > 3 && rank == (direction > 0 ? size() - 1 : 0)) {
            neighbors.set(0, -1);
        }
        return neighbors;
    }

    @Override
    public String toString() {
        return "%s of %d %s elements of %d bytes on %d ranks, root %d, %s"
                .formatted(kind, count, counts, elementBytes, size(), root, options);
    }
}
