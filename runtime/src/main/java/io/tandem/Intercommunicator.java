package io.tandem;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Joins two groups of ranks, which may belong to different jobs. A rank that a call names is one of the other group, and
 * data goes only between the groups. {@link #merge} makes an ordinary communicator of both.
 *
 * <p>In {@code allgather}, {@code alltoall}, {@code allreduce} and {@code reduceScatter}, each group receives what the
 * other sends. A collective with a root goes between that rank and the other group, which names it by its rank. The root
 * itself gives {@link #ROOT}, and the rest of its group {@link #NULL_RANK}. Nothing can be in place, and there is no scan.
 */
public interface Intercommunicator extends PointToPoint, Collectives<@Nullable Void>, AutoCloseable {
    /** As a root: this rank. */
    int ROOT = -3;

    /** Returns this rank's number in its own group. */
    int rank();

    /** Returns the size of this rank's own group. */
    int size();

    /** Returns the size of the other group. */
    int remoteSize();

    /** Returns this rank's own group. */
    Group group();

    /** Returns the other group. */
    Group remoteGroup();

    Session session();

    /** Returns the collectives in the form that starts one and returns its request. */
    Collectives<Request> start();

    /** Returns the collectives in the form that builds a reusable plan. */
    Collectives<Plan<Request>> plan();

    /**
     * Collective: returns a communicator of both groups.
     *
     * @param high whether this rank's group comes second. If both say the same, the one that spawned or accepted is first.
     */
    Communicator merge(boolean high);

    /** Collective: returns an intercommunicator of the same groups whose messages never meet this one's. */
    Intercommunicator duplicate();

    /** Starts a {@link #duplicate()}. */
    Pending<Intercommunicator> iduplicate();

    /** Collective: joins the ranks of each group that gave this colour, or returns nothing if none of the other group did. */
    Optional<Intercommunicator> split(int color, int key);

    /** As {@link Communicator#failedRanks}, for the other group. */
    int[] failedRanks();

    /** As {@link Communicator#revoke}, for both groups. */
    void revoke();

    /** As {@link Communicator#agree}, among both groups. */
    boolean agree(boolean flag);

    /** Collective: waits for both groups, and closes. Jobs that share no other communicator may then fail apart. */
    void disconnect();

    /** As {@link Communicator#close}. */
    @Override
    void close();
}
