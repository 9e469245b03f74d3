package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that one rank's steps depend on. Sizes are in packed bytes. A kind ignores the fields that it has no use for.
 *
 * <p>Buffers are laid out as in MPI, with these conventions:
 *
 * <ul>
 *   <li>A broadcast has only {@code RECEIVE}, also at the root.
 *   <li>The per-peer side of a V kind has one block for each peer. That of gather, scatter, allgather and alltoall is
 *       a single block in which peer p's bytes start at {@code p * bytes}.
 *   <li>In place, {@code SEND} does not exist and the input lies in {@code RECEIVE} where MPI puts it; but the root of
 *       an in-place scatter has {@code SEND} and no {@code RECEIVE}.
 *   <li>A reduce-scatter's input is one block of all the parts, and its result starts at offset 0 of {@code RECEIVE}.
 * </ul>
 *
 * <p>It is mutable, so that a rank can fill in one for call after call.
 */
public final class Call {
    private static final int[] NO_RANKS = {};

    public final int rank;
    public final int size;
    final Hosts hosts;

    public Kind kind = Kind.BARRIER;
    public int root;

    /**
     * What one rank sends to or receives from one other; for a reduction, the size of the vector; for gatherv, scatterv
     * and allgatherv, the size of this rank's own part.
     */
    public long bytes;

    /** The size of the elements of a reduction, which no step may split. */
    public long elementBytes;

    /** The size of each block of {@code SEND}, where it has blocks. */
    public IntToLongFunction sendBlocks = _ -> 0;

    /** The same of {@code RECEIVE}; for a reduce-scatter, the size of each rank's part. */
    public IntToLongFunction receiveBlocks = _ -> 0;

    /** The rank that each block of a neighbour exchange goes to; negative for none. */
    public int[] destinations = NO_RANKS;

    public int[] sources = NO_RANKS;
    /**
     * For a call between two groups, the first rank of the second; otherwise 0. The root's companions give a negative root.
     */
    public int boundary;

    public boolean inPlace;
    public boolean commutative;

    /**
     * Whether an alltoall(v) must send each block directly and wait for no other, so that each block of {@code RECEIVE}
     * is written by exactly one step: a receive, or a copy for the rank's own.
     */
    public boolean streaming;

    /** Among leaders, each stands for several parts: the number of its first, and then the number of all. */
    int @Nullable [] firstParts;

    private @Nullable Tree tree;
    private @Nullable Tiers tiersOfHosts;
    private @Nullable Tiers tiersOfRuns;

    public Call(int rank, Hosts hosts) {
        this.rank = rank;
        this.size = hosts.ranks();
        this.hosts = hosts;
    }

    /** Forgets the last call, and its memory. */
    public void clear() {
        root = 0;
        boundary = 0;
        bytes = 0;
        sendBlocks = _ -> 0;
        receiveBlocks = _ -> 0;
        inPlace = false;
    }

    /** Returns this rank's vector in a reduction. */
    long input() {
        return inPlace ? RECEIVE : SEND;
    }

    /** Returns this rank's part in an allgather, or the root's in a gather. */
    long contribution() {
        return inPlace ? from(rank) : SEND;
    }

    /** Returns the part of {@code SEND} that is meant for a peer. */
    long to(int peer) {
        return kind.hasBlocks() ? Addresses.block(SEND, peer) : SEND + peer * bytes;
    }

    long bytesTo(int peer) {
        return kind.hasBlocks() ? sendBlocks.applyAsLong(peer) : bytes;
    }

    /** Returns the part of {@code RECEIVE} that a peer fills. */
    long from(int peer) {
        return kind.hasBlocks() ? Addresses.block(RECEIVE, peer) : RECEIVE + peer * bytes;
    }

    long bytesFrom(int peer) {
        return kind.hasBlocks() ? receiveBlocks.applyAsLong(peer) : bytes;
    }

    /** Returns the size of the parts of so many ranks, from the first on, in a gather, a scatter or an allgather. */
    long bytesOf(int first, int count) {
        return (firstParts == null ? count : firstParts[first + count] - firstParts[first]) * bytes;
    }

    /** Only then may a reduce-scatter's messages hide how the vector is divided, since ranks cannot disagree on it unnoticed. */
    boolean hasEqualParts() {
        for (int peer = 0; peer < size; peer++) {
            if (receiveBlocks.applyAsLong(peer) * size != bytes) {
                return false;
            }
        }
        return true;
    }

    /** Copies this rank's part of a whole reduced vector to {@code RECEIVE}, in a reduce-scatter of equal parts. */
    void keepOwnPart(Steps steps, long whole) {
        long part = bytes / size;
        steps.move(whole + rank * part, RECEIVE, part);
    }

    /** Returns whether it is a reduction in which only consecutive ranks may combine their vectors. */
    boolean keepsRankOrder() {
        return switch (kind) {
            case SCAN, EXSCAN -> true;
            case REDUCE, ALLREDUCE, REDUCE_SCATTER -> !commutative;
            default -> false;
        };
    }

    /** Returns the ranks that may pool their data in this call: those of a host, or else of a run on it. */
    Hosts pools() {
        return keepsRankOrder() ? hosts.runs() : hosts;
    }

    /** Returns the tiers of those {@link #pools}. */
    Tiers tiers() {
        if (pools().count() == hosts.count()) {
            return tiersOfHosts();
        }
        if (tiersOfRuns == null) {
            tiersOfRuns = new Tiers(this, hosts.runs());
        }
        return tiersOfRuns;
    }

    Tiers tiersOfHosts() {
        if (tiersOfHosts == null) {
            tiersOfHosts = new Tiers(this, hosts);
        }
        return tiersOfHosts;
    }

    /** Cuts the vector into nearly equal pieces of whole elements, and returns the offset at which one starts. */
    long pieceStart(int piece, int pieces) {
        long elements = bytes / elementBytes;
        return (piece * (elements / pieces) + Math.min(piece, elements % pieces)) * elementBytes;
    }

    /** Returns the rank so many places ahead, round the end. The distance is at most the number of ranks. */
    int ahead(int distance) {
        return rank + distance < size ? rank + distance : rank + distance - size;
    }

    int behind(int distance) {
        return ahead(size - distance);
    }

    /** Returns this rank's place in the binomial tree of this call's root. */
    Tree tree() {
        return grow(rank, size, root);
    }

    /** Returns this rank's place in the binomial tree of its own group, whose ranks count from {@link #groupStart}. */
    Tree treeOfGroup() {
        return grow(rank - groupStart(), groupSize(), 0);
    }

    int groupStart() {
        return rank < boundary ? 0 : boundary;
    }

    int groupSize() {
        return rank < boundary ? boundary : size - boundary;
    }

    private Tree grow(int member, int members, int top) {
        if (tree == null) {
            tree = new Tree();
        }
        return tree.grow(member, members, top);
    }
}
