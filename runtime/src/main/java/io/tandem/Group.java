package io.tandem;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.agrona.collections.Int2IntHashMap;
import org.jspecify.annotations.Nullable;

/** An immutable, ordered set of a job's ranks. A member's rank in the group is its place in that order. */
public final class Group {
    private static final int ABSENT = -1;

    private final int[] worldRanks;
    /** Leaves out the members whose two ranks are the same, so that it is empty for a world. */
    private final Int2IntHashMap ranksByWorldRank = new Int2IntHashMap(ABSENT);

    private Group(int[] worldRanks) {
        this.worldRanks = worldRanks;
        for (int rank = 0; rank < worldRanks.length; rank++) {
            if (worldRanks[rank] < 0) {
                throw new IllegalArgumentException("world rank " + worldRanks[rank] + " is negative");
            }
            if (worldRanks[rank] != rank
                    && (isInOwnPlace(worldRanks[rank]) || ranksByWorldRank.put(worldRanks[rank], rank) != ABSENT)) {
                throw new IllegalArgumentException("world rank " + worldRanks[rank] + " is named twice");
            }
        }
    }

    /** Returns the group of these distinct ranks of {@link Session#world()}, in this order. */
    public static Group of(int... worldRanks) {
        return new Group(worldRanks.clone());
    }

    /** Returns the number of members. */
    public int size() {
        return worldRanks.length;
    }

    /** Returns the world rank of the member that has {@code rank} in this group. A rank of another job has a number from the world's size on, which means something only on this rank. */
    public int worldRank(int rank) {
        if (rank < 0 || rank >= worldRanks.length) {
            throw new IllegalArgumentException("rank " + rank + " is not in a group of " + worldRanks.length);
        }
        return worldRanks[rank];
    }

    /** Returns the rank in this group of a world rank, or -1 if that is no member. */
    public int rankOf(int worldRank) {
        return isInOwnPlace(worldRank) ? worldRank : ranksByWorldRank.get(worldRank);
    }

    /** Returns the members that have these ranks in this group, in the order given. */
    public Group include(int... ranks) {
        return new Group(Arrays.stream(ranks).map(this::worldRank).toArray());
    }

    /** Returns the members other than those that have these ranks in this group. */
    public Group exclude(int... ranks) {
        return difference(include(ranks));
    }

    /** Returns this group's members, followed by those that only {@code other} has. */
    public Group union(Group other) {
        return new Group(
                IntStream.concat(members(), other.difference(this).members()).toArray());
    }

    /** Returns the members that {@code other} has too, in this group's order. */
    public Group intersection(Group other) {
        return new Group(
                members().filter(member -> other.rankOf(member) != ABSENT).toArray());
    }

    /** Returns the members that {@code other} lacks, in this group's order. */
    public Group difference(Group other) {
        return new Group(
                members().filter(member -> other.rankOf(member) == ABSENT).toArray());
    }

    private boolean isInOwnPlace(int worldRank) {
        return worldRank >= 0 && worldRank < worldRanks.length && worldRanks[worldRank] == worldRank;
    }

    private IntStream members() {
        return Arrays.stream(worldRanks);
    }

    /** Returns whether {@code other} is a group of the same members in the same order. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Group group && Arrays.equals(worldRanks, group.worldRanks);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(worldRanks);
    }

    @Override
    public String toString() {
        return "Group" + Arrays.toString(worldRanks);
    }
}
