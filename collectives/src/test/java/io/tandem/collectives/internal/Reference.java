package io.tandem.collectives.internal;

import io.tandem.collectives.internal.Scenario.Option;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each rank passes to a scenario and what MPI says it gets, written in the plainest way. */
final class Reference {
    private static final long UNTOUCHED = -7;
    private static final long[][] NONE = {};

    /** One rank's buffers before the call, and what {@code receive} must hold, or start with, afterwards. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Rank(Call call, long[][] send, long[][] receive, long[][] expected) {}

    private final Scenario scenario;
    private final Hosts hosts;
    private final int size;
    private final int length;

    /** For each rank, the combination of the vectors up to and including its own. */
    private final long[][] prefixes;

    Reference(Scenario scenario) {
        this.scenario = scenario;
        this.hosts = new Hosts(toArray(scenario.hosts()));
        size = scenario.size();
        length = scenario.kind() == Kind.REDUCE_SCATTER ? offsetOf(size) : scenario.count();
        prefixes = new long[size][];
        prefixes[0] = values(0, 0, length);
        for (int rank = 1; rank < size; rank++) {
            long[] before = prefixes[rank - 1];
            long[] own = values(rank, 0, length);
            prefixes[rank] = new long[length];
            Arrays.setAll(prefixes[rank], i -> combine(before[i], own[i]));
        }
    }

    /** A sum, or the composition of the maps x → ax + b that the halves of each operand describe. */
    long combine(long left, long right) {
        if (scenario.has(Option.COMMUTATIVE)) {
            return left + right;
        }
        int a = (int) (left >> 32) * (int) (right >> 32);
        int b = (int) (left >> 32) * (int) right + (int) left;
        return (long) a << 32 | Integer.toUnsignedLong(b);
    }

    Rank rank(int rank) {
        boolean isRoot = rank == scenario.root();
        boolean inPlace = scenario.has(Option.IN_PLACE);
        long[] vector = values(rank, 0, length);
        long[] total = prefixes[size - 1];
        return switch (scenario.kind()) {
            case BARRIER -> rank(rank, 0, false, NONE, NONE, NONE);
            case BROADCAST ->
                rank(
                        rank,
                        length,
                        false,
                        NONE,
                        one(isRoot ? vector : blank(length)),
                        one(values(scenario.root(), 0, length)));
            case GATHER, GATHERV ->
                isRoot ? gathering(rank) : rank(rank, scenario.partOf(rank), false, one(part(rank)), NONE, NONE);
            case ALLGATHER, ALLGATHERV -> gathering(rank);
            case SCATTER, SCATTERV -> {
                long[][] send = isRoot ? perPeer(this::part) : NONE;
                yield isRoot && inPlace
                        ? rank(rank, scenario.partOf(rank), true, send, NONE, NONE)
                        : rank(
                                rank,
                                scenario.partOf(rank),
                                false,
                                send,
                                one(blank(scenario.partOf(rank))),
                                one(part(rank)));
            }
            case ALLTOALL, ALLTOALLV -> {
                long[][] send = perPeer(peer -> values(rank, peer, scenario.between(rank, peer)));
                long[][] expected = perPeer(peer -> values(peer, rank, scenario.between(peer, rank)));
                int count = scenario.kind() == Kind.ALLTOALL ? length : 0;
                yield rank(rank, count, inPlace, inPlace ? NONE : send, inPlace ? send : blank(expected), expected);
            }
            case NEIGHBOR_ALLTOALL -> neighboring(rank);
            case REDUCE -> isRoot ? reducing(rank, total) : rank(rank, length, false, one(vector), NONE, NONE);
            case ALLREDUCE -> reducing(rank, total);
            case REDUCE_SCATTER -> reducing(rank, Arrays.copyOfRange(total, offsetOf(rank), offsetOf(rank + 1)));
            case SCAN -> reducing(rank, prefixes[rank]);
            case EXSCAN -> reducing(rank, rank > 0 ? prefixes[rank - 1] : inPlace ? vector : blank(length));
        };
    }

    private Rank gathering(int rank) {
        boolean inPlace = scenario.has(Option.IN_PLACE);
        long[][] receive = perPeer(peer -> inPlace && peer == rank ? part(rank) : blank(scenario.partOf(peer)));
        return rank(
                rank, scenario.partOf(rank), inPlace, inPlace ? NONE : one(part(rank)), receive, perPeer(this::part));
    }

    private Rank reducing(int rank, long[] expected) {
        long[][] vector = one(values(rank, 0, length));
        return scenario.has(Option.IN_PLACE)
                ? rank(rank, length, true, NONE, vector, one(expected))
                : rank(rank, length, false, vector, one(blank(expected.length)), one(expected));
    }

    private Rank neighboring(int rank) {
        List<Integer> sources = scenario.neighbors(rank, -1);
        long[][] send = new long[sources.size()][];
        long[][] expected = new long[sources.size()][];
        Arrays.setAll(send, block -> values(rank, block, scenario.partOf(block)));
        Arrays.setAll(
                expected,
                block -> sources.get(block) < 0 ? blank(2) : values(sources.get(block), block, scenario.partOf(block)));
        return rank(rank, 0, false, send, blank(expected), expected);
    }

    private Rank rank(int rank, int count, boolean inPlace, long[][] send, long[][] receive, long[][] expected) {
        Kind kind = scenario.kind();
        boolean neighbors = kind == Kind.NEIGHBOR_ALLTOALL;
        List<Long> receiveBlocks = switch (kind) {
            case GATHERV, ALLGATHERV, ALLTOALLV, NEIGHBOR_ALLTOALL -> sizes(receive);
            case REDUCE_SCATTER ->
                IntStream.range(0, size)
                        .mapToObj(peer -> scenario.partOf(peer) * scenario.elementBytes())
                        .toList();
            default -> List.of();
        };
        Call call = new Call(rank, hosts);
        call.kind = kind;
        call.root = scenario.root();
        call.bytes = count * scenario.elementBytes();
        call.elementBytes = scenario.elementBytes();
        call.sendBlocks = sizes(send)::get;
        call.receiveBlocks = receiveBlocks::get;
        call.destinations = toArray(neighbors ? scenario.neighbors(rank, 1) : List.of());
        call.sources = toArray(neighbors ? scenario.neighbors(rank, -1) : List.of());
        call.inPlace = inPlace;
        call.commutative = scenario.has(Option.COMMUTATIVE);
        call.streaming = scenario.has(Option.STREAMING);
        return new Rank(call, send, receive, expected);
    }

    private static int[] toArray(List<Integer> ranks) {
        return ranks.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Lays out a part for each peer: as blocks for a V kind, and otherwise end to end. */
    private long[][] perPeer(IntFunction<long[]> part) {
        long[][] blocks = new long[size][];
        Arrays.setAll(blocks, part);
        if (scenario.kind().name().endsWith("V")) {
            return blocks;
        }
        long[] joined = new long[size * length];
        Arrays.setAll(joined, i -> blocks[i / length][i % length]);
        return one(joined);
    }

    private List<Long> sizes(long[][] blocks) {
        return Stream.of(blocks)
                .map(block -> block.length * scenario.elementBytes())
                .toList();
    }

    private int offsetOf(int rank) {
        return IntStream.range(0, rank).map(scenario::partOf).sum();
    }

    private long[] part(int rank) {
        return values(rank, 0, scenario.partOf(rank));
    }

    /** Returns values that no other rank or block has. Their factor a is odd, so no composition forgets an operand. */
    private static long[] values(int rank, int block, int count) {
        SplittableRandom random = new SplittableRandom((long) rank << 32 | block);
        long[] values = new long[count];
        Arrays.setAll(values, _ -> random.nextLong() | 1L << 32);
        return values;
    }

    private static long[] blank(int count) {
        long[] values = new long[count];
        Arrays.fill(values, UNTOUCHED);
        return values;
    }

    private static long[][] blank(long[][] shape) {
        return Stream.of(shape).map(block -> blank(block.length)).toArray(long[][]::new);
    }

    private static long[][] one(long[] block) {
        return new long[][] {block};
    }
}
