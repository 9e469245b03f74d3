package io.tandem.collective;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Every collective as one rank calls it, with the result that MPI defines.
 *
 * @param count the elements of a part or a vector; parts that may differ have none, one or two times as many
 */
record Cases(int rank, int size, int count, int root, boolean inPlace, boolean commutative) {
    private static final long UNTOUCHED = -7;
    private static final long[] NONE = {};

    static Cases of(Communicator communicator, int count, int root, boolean inPlace, boolean commutative) {
        return new Cases(communicator.rank(), communicator.size(), count, root, inPlace, commutative);
    }

    List<Case> all() {
        List<Case> all = new ArrayList<>();
        all.add(new Case("barrier", NONE, NONE, NONE, (on, _, _) -> on.barrier()));
        long[] data = values(root, 0, count);
        all.add(new Case(
                "broadcast", NONE, rank == root ? data : blank(count), data, (on, _, r) -> on.broadcast(r, root)));
        all.addAll(evenMoves());
        all.addAll(unevenMoves());
        all.add(neighbors());
        all.addAll(reductions());
        return all;
    }

    private List<Case> evenMoves() {
        long[] own = values(rank, 0, count);
        long[] parts = endToEnd(peer -> values(peer, 0, count));
        long[] before = endToEnd(peer -> inPlace && peer == rank ? own : blank(count));
        long[] outgoing = endToEnd(peer -> values(rank, peer, count));
        long[] incoming = endToEnd(peer -> values(peer, rank, count));
        return List.of(
                rank == root
                        ? new Case("gather", own, before, parts, (on, s, r) -> on.gather(orInPlace(s), r, root))
                        : new Case("gather", own, NONE, NONE, (on, s, _) -> on.gather(s, Span.EMPTY, root)),
                rank == root
                        ? scattering("scatter", parts, own, (on, s, r) -> on.scatter(s, orInPlace(r), root))
                        : new Case("scatter", NONE, blank(count), own, (on, _, r) -> on.scatter(Span.EMPTY, r, root)),
                new Case("allgather", own, before, parts, (on, s, r) -> on.allgather(orInPlace(s), r)),
                transforming("alltoall", outgoing, incoming, (on, s, r) -> on.alltoall(orInPlace(s), r)));
    }

    private List<Case> unevenMoves() {
        long[] own = values(rank, 0, part(rank));
        long[] parts = gapped(peer -> values(peer, 0, part(peer)));
        long[] before = gapped(peer -> inPlace && peer == rank ? own : blank(part(peer)));
        long[] outgoing = gapped(peer -> values(rank, peer, between(rank, peer)));
        long[] incoming = gapped(peer -> values(peer, rank, between(peer, rank)));
        return List.of(
                rank == root
                        ? new Case(
                                "gatherv",
                                own,
                                before,
                                parts,
                                (on, s, r) -> on.gatherv(orInPlace(s), blocks(r, this::part), root))
                        : new Case("gatherv", own, NONE, NONE, (on, s, _) -> on.gatherv(s, Blocks.EMPTY, root)),
                rank == root
                        ? scattering(
                                "scatterv",
                                parts,
                                own,
                                (on, s, r) -> on.scatterv(blocks(s, this::part), orInPlace(r), root))
                        : new Case(
                                "scatterv",
                                NONE,
                                blank(own.length),
                                own,
                                (on, _, r) -> on.scatterv(Blocks.EMPTY, r, root)),
                new Case(
                        "allgatherv",
                        own,
                        before,
                        parts,
                        (on, s, r) -> on.allgatherv(orInPlace(s), blocks(r, this::part))),
                transforming(
                        "alltoallv",
                        outgoing,
                        incoming,
                        (on, s, r) -> on.alltoallv(
                                inPlace ? Blocks.IN_PLACE : blocks(s, peer -> between(rank, peer)),
                                blocks(r, peer -> between(peer, rank)))));
    }

    /** Two blocks go to the next rank and one to nobody. */
    private Case neighbors() {
        int previous = Math.floorMod(rank - 1, size);
        int[] destinations = {(rank + 1) % size, Communicator.NULL_RANK, (rank + 1) % size};
        int[] sources = {previous, Communicator.NULL_RANK, previous};
        long[] expected = values(previous, 0, 3 * count);
        Arrays.fill(expected, count, 2 * count, UNTOUCHED);
        return new Case(
                "neighbor-alltoall",
                values(rank, 0, 3 * count),
                blank(3 * count),
                expected,
                (on, s, r) -> on.neighborAlltoall(destinations, Blocks.even(s, 3), sources, Blocks.even(r, 3)));
    }

    private List<Case> reductions() {
        Reduction by = commutative ? Reduction.SUM : Reduction.ofLongs(this::combine, false);
        long[] own = values(rank, 0, count);
        long[] total = combined(size, count);
        long[] below = rank > 0 ? combined(rank, count) : inPlace ? own : blank(count);
        long[] counts = IntStream.range(0, size).mapToLong(this::part).toArray();
        int start = IntStream.range(0, rank).map(this::part).sum();
        int length = IntStream.range(0, size).map(this::part).sum();
        return List.of(
                rank == root
                        ? transforming("reduce", own, total, (on, s, r) -> on.reduce(orInPlace(s), r, by, root))
                        : new Case("reduce", own, NONE, NONE, (on, s, _) -> on.reduce(s, Span.EMPTY, by, root)),
                transforming("allreduce", own, total, (on, s, r) -> on.allreduce(orInPlace(s), r, by)),
                transforming(
                        "reduce-scatter",
                        values(rank, 0, size * count),
                        Arrays.copyOfRange(combined(size, size * count), rank * count, (rank + 1) * count),
                        (on, s, r) -> on.reduceScatter(orInPlace(s), r, by)),
                transforming(
                        "reduce-scatter",
                        values(rank, 0, length),
                        Arrays.copyOfRange(combined(size, length), start, start + part(rank)),
                        (on, s, r) -> on.reduceScatter(orInPlace(s), r, counts, by)),
                transforming("scan", own, combined(rank + 1, count), (on, s, r) -> on.scan(orInPlace(s), r, by)),
                transforming("exscan", own, below, (on, s, r) -> on.exscan(orInPlace(s), r, by)));
    }

    private Case transforming(String collective, long[] input, long[] output, Case.Call call) {
        return inPlace
                ? new Case(collective, NONE, input, output, call)
                : new Case(collective, input, blank(output.length), output, call);
    }

    private Case scattering(String collective, long[] parts, long[] own, Case.Call call) {
        return new Case(collective, parts, blank(own.length), inPlace ? blank(own.length) : own, call);
    }

    private Span orInPlace(Span span) {
        return inPlace ? Span.IN_PLACE : span;
    }

    private int part(int owner) {
        return (owner + 1) % 3 * count;
    }

    /** In place, the two directions must agree. */
    private int between(int from, int to) {
        return part(inPlace ? from + to : from + 2 * to);
    }

    private long[] endToEnd(IntFunction<long[]> part) {
        return join(IntStream.range(0, size).mapToObj(part).toList());
    }

    /** Lays parts out backwards, with a gap before each, as {@link #blocks} finds them. */
    private long[] gapped(IntFunction<long[]> part) {
        return endToEnd(i -> join(List.of(blank(1), part.apply(size - 1 - i))));
    }

    private Blocks blocks(Span span, IntUnaryOperator countOf) {
        int[] counts = IntStream.range(0, size).map(countOf).toArray();
        int[] displacements = new int[size];
        int end = 0;
        for (int peer = size - 1; peer >= 0; peer--) {
            displacements[peer] = end + 1;
            end += 1 + counts[peer];
        }
        return Blocks.of(span, counts, displacements);
    }

    private long[] combined(int ranks, int length) {
        long[] result = values(0, 0, length);
        for (int next = 1; next < ranks; next++) {
            long[] operand = values(next, 0, length);
            for (int i = 0; i < length; i++) {
                result[i] = combine(result[i], operand[i]);
            }
        }
        return result;
    }

    /** A sum, or the composition of the maps x → ax + b that the halves of each operand describe. */
    private long combine(long left, long right) {
        int a = (int) (left >> 32) * (int) (right >> 32);
        int b = (int) (left >> 32) * (int) right + (int) left;
        return commutative ? left + right : (long) a << 32 | Integer.toUnsignedLong(b);
    }

    /** Returns values that no other rank or block has. Their factor is odd, so no composition forgets an operand. */
    static long[] values(int owner, int block, int length) {
        SplittableRandom random = new SplittableRandom((long) owner << 32 | block);
        long[] values = new long[length];
        for (int i = 0; i < length; i++) {
            values[i] = random.nextLong() | 1L << 32;
        }
        return values;
    }

    private static long[] join(List<long[]> parts) {
        long[] joined = new long[parts.stream().mapToInt(part -> part.length).sum()];
        int end = 0;
        for (long[] part : parts) {
            System.arraycopy(part, 0, joined, end, part.length);
            end += part.length;
        }
        return joined;
    }

    private static long[] blank(int length) {
        long[] values = new long[length];
        Arrays.fill(values, UNTOUCHED);
        return values;
    }
}
