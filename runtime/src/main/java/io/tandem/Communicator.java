package io.tandem;

import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of ranks with a message space of its own. Its collectives block; {@link #start()} and {@link #plan()}
 * give the other forms. Methods that make a communicator or a window are collective.
 */
public interface Communicator extends PointToPoint, ScalarReductions, AutoCloseable {
    /** Returns this rank's number, from 0 to {@code size() - 1}. */
    int rank();

    int size();

    Session session();

    /** Returns the members, in rank order. */
    Group group();

    /** Returns the collectives in the form that starts one and returns its request. */
    Collectives<Request> start();

    /** Returns the collectives in the form that builds a reusable plan. */
    Planner plan();

    /**
     * Starts an {@link #alltoall} that reports each block as it lands. Blocks travel directly, so a late rank delays
     * only its own. Every rank must call {@code ialltoall}, directly or through a plan, and not {@code alltoall}. In
     * place, this and {@link #ialltoallv} first copy every block.
     */
    Exchange ialltoall(Span send, Span receive);

    /** Starts an {@link #alltoallv} that reports each block as it lands. A late rank delays only its own. */
    Exchange ialltoallv(Blocks send, Blocks receive);

    /**
     * An alltoallv in which receivers do not know their counts: {@code world.shuffle(blocks, int[]::new)}. A rank
     * that finds no room for its blocks throws, and the others still get theirs.
     *
     * @param newArray makes a primitive array of the length given
     */
    <A> Shuffled<A> shuffle(Blocks send, IntFunction<A> newArray);

    /**
     * As {@link #shuffle}, into any memory.
     *
     * @param newSpan given the number of bytes that will arrive, returns a span at least that large
     * @return the filled start of that span, divided by sender
     */
    Blocks shuffleInto(Blocks send, LongFunction<Span> newSpan);

    /** Returns a communicator of the same ranks whose messages never meet this one's. */
    Communicator duplicate();

    /** Starts a {@link #duplicate()}. */
    Pending<Communicator> iduplicate();

    /** Returns the communicator of the ranks that gave this colour, ordered by key and then by present rank. */
    Communicator split(int color, int key);

    /** Returns the communicator of the ranks on this rank's host, in their present order. */
    Communicator splitByHost();

    /**
     * Returns a communicator of the group's ranks, or nothing if this rank is not one of them. Only the members need
     * to call this.
     *
     * @param tag tells apart calls that threads make at the same time
     */
    Optional<Communicator> create(Group group, int tag);

    /**
     * Opens memory to one-sided access by the communicator's ranks. Offsets into it count its elements.
     *
     * @param memory writable; its size and element type may differ between ranks
     */
    Window createWindow(Span memory);

    /** As {@link #createWindow}, over zeroed memory from the pool, which ranks on this host reach in one copy. */
    Window allocateWindow(ElementType type, long count);

    /**
     * Returns the ranks that this one knows to have died, in order. A receive or probe from any source fails on a death
     * until this has reported it. Involves no other rank.
     */
    int[] failedRanks();

    /**
     * Makes this communicator's messages and collectives fail with {@code REVOKED} on all its ranks, those under way too,
     * so that none goes on waiting. Any rank may call it, alone. {@link #agree} and {@link #shrink} still work.
     */
    void revoke();

    /** Collective: returns whether all surviving ranks gave true. They all get the same answer, whoever dies meanwhile. */
    boolean agree(boolean flag);

    /**
     * Collective: returns a communicator of the ranks that have neither died nor closed, in their present order. They all
     * get the same one. It may hold a rank that dies during the call.
     */
    Communicator shrink();

    /**
     * Collective: has the launcher start a new job, and returns once that has opened its session. It finds these ranks in
     * {@link Session#parent()}.
     *
     * @param programs those of the root count. Their ranks make up one world, in this order.
     */
    Intercommunicator spawn(int root, Spawn... programs);

    /**
     * Collective: waits for another job to {@link #connect}. Both need the same secret.
     *
     * @param port from {@link Session#openPort()}; only the root's counts
     */
    Intercommunicator accept(@Nullable Port port, int root);

    /**
     * Collective: joins a job that {@linkplain #accept accepts}, and waits for that as long as for joining its own.
     *
     * @param portName only the root's counts
     */
    Intercommunicator connect(@Nullable String portName, int root);

    /**
     * Collective, here and in another communicator that has no rank in common with this: joins the two.
     *
     * @param leader the rank that talks to the other group's leader
     * @param bridge a communicator of either kind that links the leaders. It, {@code remoteLeader} and {@code tag}
     *     count only at the leader.
     * @param remoteLeader the other leader's rank in {@code bridge}
     * @param tag tells apart calls that are made at the same time
     */
    Intercommunicator createIntercommunicator(int leader, @Nullable PointToPoint bridge, int remoteLeader, int tag);

    /**
     * Frees the communicator on this rank. Operations already started finish; new ones throw. Closing the session's
     * own two communicators does nothing.
     */
    @Override
    void close();
}
