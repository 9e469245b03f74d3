package mpi;

import io.tandem.internal.dialect.Groups;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An ordered set of the job's ranks. No method involves another rank, and an empty result is {@code GROUP_EMPTY}. */
public class Group extends Collected {
    /** Null in {@code GROUP_NULL}, which otherwise counts as empty. */
    private final io.tandem.@Nullable Group members;

    Group(io.tandem.@Nullable Group members) {
        this.members = members;
    }

    /** Returns the number of members. */
    public int Size() {
        return members == null ? MPI.UNDEFINED : members.size();
    }

    /** Returns the caller's rank in the group, or {@code UNDEFINED} if it is no member. */
    public int Rank() {
        return members(this).rankOf(Job.rank());
    }

    /** Returns the ranks in {@code group2} of members of {@code group1}: {@code UNDEFINED} for those that it lacks. */
    public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2) {
        return Calls.get(
                "Translate_ranks",
                () -> Arrays.stream(given(ranks1))
                        .map(rank -> rank == MPI.PROC_NULL
                                ? rank
                                : members(group2).rankOf(members(group1).worldRank(rank)))
                        .toArray());
    }

    /** Returns {@code IDENT}, {@code SIMILAR} for the same members in another order, or {@code UNEQUAL}. */
    public static int Compare(Group group1, Group group2) {
        return Calls.get("Compare", () -> {
            if (!Groups.haveSameMembers(members(group1), members(group2)) || group1.Size() != group2.Size()) {
                return MPI.UNEQUAL;
            }
            return members(group1).equals(members(group2)) ? MPI.IDENT : MPI.SIMILAR;
        });
    }

    /** Returns the first group's members, followed by those that only the second has. */
    public static Group Union(Group group1, Group group2) {
        return make("Union", () -> members(group1).union(members(group2)));
    }

    /** Returns the members that both have, in the first group's order. */
    public static Group Intersection(Group group1, Group group2) {
        return make("Intersection", () -> members(group1).intersection(members(group2)));
    }

    /** Returns the members that only the first group has, in its order. */
    public static Group Difference(Group group1, Group group2) {
        return make("Difference", () -> members(group1).difference(members(group2)));
    }

    /** Returns the members that have these ranks, in the order given. */
    public Group Incl(int[] ranks) {
        return make("Incl", () -> members(this).include(given(ranks)));
    }

    /** Returns the members other than those that have these ranks. */
    public Group Excl(int[] ranks) {
        return make("Excl", () -> members(this).exclude(given(ranks)));
    }

    /** As {@link #Incl}, where each range is a first rank, a last rank and a stride. */
    public Group Range_incl(int[][] ranges) {
        return make("Range_incl", () -> members(this).include(Groups.ranksIn(given(ranges), Size())));
    }

    /** As {@link #Excl}, where each range is a first rank, a last rank and a stride. */
    public Group Range_excl(int[][] ranges) {
        return make("Range_excl", () -> members(this).exclude(Groups.ranksIn(given(ranges), Size())));
    }

    static io.tandem.Group members(Group group) {
        io.tandem.Group members = Calls.present(group, "the group").members;
        return members == null ? io.tandem.Group.of() : members;
    }

    private static <A> A given(A ranks) {
        return Calls.entries(ranks, 0, "ranks");
    }

    private static Group make(String name, Supplier<io.tandem.Group> selection) {
        io.tandem.Group members = Calls.get(name, selection);
        return members.size() == 0 ? MPI.GROUP_EMPTY : new Group(members);
    }
}
