package mpi;

import io.tandem.internal.dialect.Groups;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An ordered set of the job's ranks. No method involves another rank. */
public final class Group implements Freeable {
    private static final int NOBODY = -1;

    /** The world rank of the caller, which the empty group need not know. */
    private final int caller;

    private io.tandem.@Nullable Group members;

    Group(io.tandem.Group members, int caller) {
        this.members = members;
        this.caller = caller;
    }

    static Group empty() {
        return new Group(io.tandem.Group.of(), NOBODY);
    }

    /** Returns the number of members. */
    public int getSize() throws MPIException {
        return ErrorScope.LOCAL.call(() -> membersOf(this).size());
    }

    /** Returns the caller's rank in the group, or {@code UNDEFINED} if it is no member. */
    public int getRank() throws MPIException {
        return ErrorScope.LOCAL.call(() -> rankOrUndefined(membersOf(this), caller));
    }

    /** Makes the group null, unless it is {@link MPI#GROUP_EMPTY}, which others still need. */
    @Override
    public void free() throws MPIException {
        ErrorScope.LOCAL.run(() -> membersOf(this));
        if (this != MPI.GROUP_EMPTY) {
            members = null;
        }
    }

    /** Returns whether the group has been freed. */
    public boolean isNull() {
        return members == null;
    }

    /** Returns the ranks in {@code group2} of members of {@code group1}: {@code UNDEFINED} for those that it lacks. */
    public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
        return ErrorScope.LOCAL.call(() -> {
            io.tandem.Group from = membersOf(group1);
            io.tandem.Group to = membersOf(group2);
            return Fault.refusedAs(
                    MPI.ERR_RANK,
                    () -> Arrays.stream(ranks1)
                            .map(rank -> rank == MPI.PROC_NULL ? rank : rankOrUndefined(to, from.worldRank(rank)))
                            .toArray());
        });
    }

    /** Returns {@code IDENT}, {@code SIMILAR} for the same members in another order, or {@code UNEQUAL}. */
    public static int compare(Group group1, Group group2) throws MPIException {
        return ErrorScope.LOCAL.call(() -> {
            io.tandem.Group one = membersOf(group1);
            io.tandem.Group other = membersOf(group2);
            if (one.equals(other)) {
                return MPI.IDENT;
            }
            return Groups.haveSameMembers(one, other) ? MPI.SIMILAR : MPI.UNEQUAL;
        });
    }

    /** Returns the first group's members, followed by those that only the second has. */
    public static Group union(Group group1, Group group2) throws MPIException {
        return combine(group1, group2, io.tandem.Group::union);
    }

    /** Returns the members that both have, in the first group's order. */
    public static Group intersection(Group group1, Group group2) throws MPIException {
        return combine(group1, group2, io.tandem.Group::intersection);
    }

    /** Returns the members that only the first group has, in its order. */
    public static Group difference(Group group1, Group group2) throws MPIException {
        return combine(group1, group2, io.tandem.Group::difference);
    }

    /** Returns the members that have these ranks, in the order given. */
    public Group incl(int[] ranks) throws MPIException {
        return select(all -> all.include(ranks));
    }

    /** Returns the members other than those that have these ranks. */
    public Group excl(int[] ranks) throws MPIException {
        return select(all -> all.exclude(ranks));
    }

    /** As {@link #incl}, where each range is a first rank, a last rank and a stride. */
    public Group rangeIncl(int[][] ranges) throws MPIException {
        return select(all -> all.include(Groups.ranksIn(ranges, all.size())));
    }

    /** As {@link #excl}, where each range is a first rank, a last rank and a stride. */
    public Group rangeExcl(int[][] ranges) throws MPIException {
        return select(all -> all.exclude(Groups.ranksIn(ranges, all.size())));
    }

    static io.tandem.Group membersOf(@Nullable Group group) {
        if (group == null || group.members == null) {
            throw new Fault(MPI.ERR_GROUP, "the group is null or has been freed");
        }
        return group.members;
    }

    /** Returns the members of a group that must be a part of {@code whole}. */
    static io.tandem.Group membersOf(@Nullable Group group, io.tandem.Group whole) {
        io.tandem.Group members = membersOf(group);
        if (members.difference(whole).size() > 0) {
            throw new Fault(MPI.ERR_GROUP, members + " is not a part of " + whole);
        }
        return members;
    }

    private Group select(UnaryOperator<io.tandem.Group> selection) throws MPIException {
        return ErrorScope.LOCAL.call(() ->
                new Group(Fault.refusedAs(MPI.ERR_RANK, () -> selection.apply(membersOf(this))), caller));
    }

    private static Group combine(Group one, Group other, BinaryOperator<io.tandem.Group> operator) throws MPIException {
        return ErrorScope.LOCAL.call(
                () -> new Group(operator.apply(membersOf(one), membersOf(other)), Math.max(one.caller, other.caller)));
    }

    private static int rankOrUndefined(io.tandem.Group members, int worldRank) {
        int rank = members.rankOf(worldRank);
        return rank < 0 ? MPI.UNDEFINED : rank;
    }
}
