package io.tandem.internal.engine;

import java.util.Set;

/**
 * The ranks that must make a call before a pending operation can go on. None, if its data is already moving.
 *
 * @param anyOne whether one of them will do
 */
public record Needs(Set<Integer> worldRanks, boolean anyOne) {
    public static final Needs NOBODY = new Needs(Set.of(), false);

    public static Needs rank(int worldRank) {
        return new Needs(Set.of(worldRank), false);
    }
}
