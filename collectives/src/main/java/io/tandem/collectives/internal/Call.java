package io.tandem.collectives.internal;

import java.util.List;

/**
 * All that one rank's schedule depends on. Sizes are in packed bytes. A field that a kind has no use for is zero or
 * empty.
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
 * @param hosts for each rank, a number that the ranks of one host share
 * @param bytes what one rank sends to or receives from one other; for a reduction, the size of the vector; for
 *     gatherv, scatterv and allgatherv, the size of this rank's own part
 * @param elementBytes the size of the elements of a reduction, which no step may split
 * @param sendBlocks the sizes of the blocks of {@code SEND}, where it has blocks
 * @param receiveBlocks the sizes of the blocks of {@code RECEIVE}, where it has blocks; for a reduce-scatter, the size
 *     of each rank's part
 * @param destinations the rank that each block of a neighbour exchange goes to; negative for none
 * @param sources the rank that each block of a neighbour exchange comes from; negative for none
 * @param streaming whether an alltoall(v) must send each block directly and wait for no other, so that each block of
 *     {@code RECEIVE} is written by exactly one step: a receive, or a copy for the rank's own
 */
public record Call(
        Kind kind,
        int rank,
        List<Integer> hosts,
        int root,
        long bytes,
        long elementBytes,
        List<Long> sendBlocks,
        List<Long> receiveBlocks,
        List<Integer> destinations,
        List<Integer> sources,
        boolean inPlace,
        boolean commutative,
        boolean streaming) {

    /** Returns the number of ranks. */
    public int size() {
        return hosts.size();
    }
}
