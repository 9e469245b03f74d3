package io.tandem.collectives.internal;

import java.util.List;

/**
 * The algorithms of each collective, and the thresholds that choose among them. A choice rests only on what every rank
 * knows. These are for one host; {@link HostSelection} has the rest.
 */
final class Selection {
    /** Up to here, a round costs more than one rank's messages to all the others, above all when ranks share cores. */
    private static final int FEW_RANKS = 8;

    /** Up to here, a block is worth forwarding through other ranks to save messages. */
    static final long TINY_BYTES = 256;

    /** Up to here, a message costs mainly its latency. */
    static final long SHORT_BYTES = 8 * 1024;

    /** From here, a message costs mainly its bytes. */
    static final long LONG_BYTES = 64 * 1024;

    private static final Algorithm STAR_BARRIER = new StarBarrier();
    static final Algorithm DISSEMINATION_BARRIER = new DisseminationBarrier();
    private static final Algorithm BINOMIAL_BROADCAST = new BinomialBroadcast();
    static final Algorithm PIPELINED_BROADCAST = new PipelinedBroadcast();
    private static final Algorithm DIRECT_GATHER = new DirectGather();
    static final Algorithm BINOMIAL_GATHER = new BinomialGather();
    private static final Algorithm DIRECT_SCATTER = new DirectScatter();
    static final Algorithm BINOMIAL_SCATTER = new BinomialScatter();
    private static final Algorithm DIRECT_ALLGATHER = new DirectAllgather();
    static final Algorithm BRUCK_ALLGATHER = new BruckAllgather();
    private static final Algorithm RING_ALLGATHER = new RingAllgather();
    private static final Algorithm DIRECT_ALLTOALL = new DirectAlltoall();
    private static final Algorithm BRUCK_ALLTOALL = new BruckAlltoall();
    private static final Algorithm PAIRWISE_ALLTOALL = new PairwiseAlltoall();
    private static final Algorithm DIRECT_NEIGHBORS = new DirectNeighborAlltoall();
    static final Algorithm BINOMIAL_REDUCE = new BinomialReduce();
    private static final Algorithm RABENSEIFNER_REDUCE = new RabenseifnerReduce();
    private static final Algorithm STAR_ALLREDUCE = new StarAllreduce();
    static final Algorithm DOUBLING_ALLREDUCE = new RecursiveDoublingAllreduce();
    private static final Algorithm RABENSEIFNER_ALLREDUCE = new RabenseifnerAllreduce();
    private static final Algorithm RING_ALLREDUCE = new RingAllreduce();
    private static final Algorithm PAIRWISE_REDUCE_SCATTER = new PairwiseReduceScatter();
    static final Algorithm DOUBLING_REDUCE_SCATTER = new RecursiveDoublingReduceScatter();
    private static final Algorithm DOUBLING_SCAN = new RecursiveDoublingScan();

    private Selection() {}

    static List<Algorithm> choices(Kind kind) {
        return switch (kind) {
            case BARRIER -> List.of(STAR_BARRIER, DISSEMINATION_BARRIER);
            case BROADCAST -> List.of(BINOMIAL_BROADCAST, PIPELINED_BROADCAST);
            case GATHER -> List.of(DIRECT_GATHER, BINOMIAL_GATHER);
            case GATHERV -> List.of(DIRECT_GATHER);
            case SCATTER -> List.of(DIRECT_SCATTER, BINOMIAL_SCATTER);
            case SCATTERV -> List.of(DIRECT_SCATTER);
            case ALLGATHER -> List.of(DIRECT_ALLGATHER, BRUCK_ALLGATHER, RING_ALLGATHER);
            case ALLGATHERV -> List.of(DIRECT_ALLGATHER, RING_ALLGATHER);
            case ALLTOALL -> List.of(DIRECT_ALLTOALL, BRUCK_ALLTOALL, PAIRWISE_ALLTOALL);
            case ALLTOALLV -> List.of(DIRECT_ALLTOALL);
            case NEIGHBOR_ALLTOALL -> List.of(DIRECT_NEIGHBORS);
            case REDUCE -> List.of(BINOMIAL_REDUCE, RABENSEIFNER_REDUCE);
            case ALLREDUCE -> List.of(STAR_ALLREDUCE, DOUBLING_ALLREDUCE, RABENSEIFNER_ALLREDUCE, RING_ALLREDUCE);
            case REDUCE_SCATTER -> List.of(PAIRWISE_REDUCE_SCATTER, DOUBLING_REDUCE_SCATTER);
            case SCAN, EXSCAN -> List.of(DOUBLING_SCAN);
        };
    }

    static Algorithm onOneHost(Call call) {
        boolean few = call.size <= FEW_RANKS;
        boolean manyTiny = !few && call.bytes <= TINY_BYTES;
        boolean manyShort = !few && call.bytes <= SHORT_BYTES;
        boolean manyLong = !few && call.bytes >= LONG_BYTES;
        return switch (call.kind) {
            case BARRIER -> few && call.size > 2 ? STAR_BARRIER : DISSEMINATION_BARRIER;
            case BROADCAST -> Pipeline.beatsTree(call) ? PIPELINED_BROADCAST : BINOMIAL_BROADCAST;
            case GATHER -> manyShort ? BINOMIAL_GATHER : DIRECT_GATHER;
            case GATHERV -> DIRECT_GATHER;
            case SCATTER -> manyShort ? BINOMIAL_SCATTER : DIRECT_SCATTER;
            case SCATTERV -> DIRECT_SCATTER;
            case ALLGATHER -> manyShort ? BRUCK_ALLGATHER : manyLong ? RING_ALLGATHER : DIRECT_ALLGATHER;
            case ALLGATHERV -> DIRECT_ALLGATHER;
            case ALLTOALL -> {
                Algorithm wanted = manyTiny ? BRUCK_ALLTOALL : manyLong ? PAIRWISE_ALLTOALL : DIRECT_ALLTOALL;
                yield wanted.serves(call) ? wanted : DIRECT_ALLTOALL;
            }
            case ALLTOALLV -> DIRECT_ALLTOALL;
            case NEIGHBOR_ALLTOALL -> DIRECT_NEIGHBORS;
            case REDUCE -> call.size > 3 && hasLongParts(call) ? RABENSEIFNER_REDUCE : BINOMIAL_REDUCE;
            case ALLREDUCE -> allreduce(call);
            case REDUCE_SCATTER ->
                manyShort && DOUBLING_REDUCE_SCATTER.serves(call) ? DOUBLING_REDUCE_SCATTER : PAIRWISE_REDUCE_SCATTER;
            case SCAN, EXSCAN -> DOUBLING_SCAN;
        };
    }

    private static Algorithm allreduce(Call call) {
        if (call.bytes < LONG_BYTES) {
            boolean star = call.size > 2 && call.size <= FEW_RANKS && call.bytes <= SHORT_BYTES;
            return star ? STAR_ALLREDUCE : DOUBLING_ALLREDUCE;
        }
        boolean powerOfTwo = Integer.bitCount(call.size) == 1;
        return !powerOfTwo && hasLongParts(call) && RING_ALLREDUCE.serves(call)
                ? RING_ALLREDUCE
                : RABENSEIFNER_ALLREDUCE;
    }

    private static boolean hasLongParts(Call call) {
        return call.bytes / call.size >= LONG_BYTES;
    }
}
