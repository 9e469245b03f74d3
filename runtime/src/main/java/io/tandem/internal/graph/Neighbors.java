package io.tandem.internal.graph;

import io.tandem.Communicator;
import java.util.Arrays;
import java.util.Optional;

/** The ranks at the far ends of the edges that lead to one rank, or of those that leave it. Nothing changes the arrays. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares or hashes the record.
public record Neighbors(int[] ranks, int[] weights) {
    public static Neighbors copyOf(int[] ranks, int[] weights) {
        return new Neighbors(ranks.clone(), weights.clone());
    }

    /** Returns edges whose weights are all 1. */
    public static Neighbors unweighted(int[] ranks) {
        int[] weights = new int[ranks.length];
        Arrays.fill(weights, 1);
        return new Neighbors(ranks.clone(), weights);
    }

    /** Says what is wrong with these edges in a graph of so many ranks, if anything is. */
    Optional<String> mistake(String role, int size) {
        if (ranks.length != weights.length) {
            return Optional.of("gave %d %ss but %d weights for them".formatted(ranks.length, role, weights.length));
        }
        for (int i = 0; i < ranks.length; i++) {
            if ((ranks[i] < 0 && ranks[i] != Communicator.NULL_RANK) || ranks[i] >= size) {
                return Optional.of("gave the %s %d, but the ranks are 0 to %d".formatted(role, ranks[i], size - 1));
            }
            if (weights[i] < 0) {
                return Optional.of("gave the %s %d the negative weight %d".formatted(role, ranks[i], weights[i]));
            }
        }
        return Optional.empty();
    }

    /** Returns how often each rank is named. */
    int[] counts(int size) {
        int[] counts = new int[size];
        for (int rank : ranks) {
            if (rank != Communicator.NULL_RANK) {
                counts[rank]++;
            }
        }
        return counts;
    }
}
