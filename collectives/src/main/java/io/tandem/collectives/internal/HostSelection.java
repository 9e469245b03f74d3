package io.tandem.collectives.internal;

import java.util.List;

/** The algorithms for ranks on several hosts, and the choice among them. It spares the network first. */
final class HostSelection {
    private static final Algorithm LEADERS = new ThroughLeaders();
    private static final Algorithm RELAYS = new Relays();
    private static final Algorithm BUNDLED = new BundledAlltoall();
    private static final Algorithm GATHERED = new GatheredReduction();
    private static final Algorithm PIPELINED = new PipelinedReduction();

    private HostSelection() {}

    static List<Algorithm> choices(Kind kind) {
        return switch (kind) {
            case BARRIER, BROADCAST, GATHER, SCATTER -> List.of(LEADERS);
            case ALLGATHER, REDUCE_SCATTER -> List.of(LEADERS, RELAYS);
            case ALLGATHERV -> List.of(RELAYS);
            case ALLTOALL -> List.of(BUNDLED);
            case ALLREDUCE -> List.of(LEADERS, RELAYS);
            case REDUCE, SCAN, EXSCAN -> List.of(LEADERS, PIPELINED);
            case GATHERV, SCATTERV, ALLTOALLV, NEIGHBOR_ALLTOALL -> List.of();
        };
    }

    static Algorithm defaultFor(Call call) {
        boolean isShort = call.bytes <= Selection.SHORT_BYTES;
        if (call.keepsRankOrder()
                && call.hosts.interleave()
                && call.size * call.bytes <= Selection.LONG_BYTES
                && LEADERS.serves(call)) {
            return GATHERED;
        }
        Hosts hosts = call.pools();
        if (hosts.count() == call.size) {
            return oneRankEach(call);
        }
        return switch (call.kind) {
            case BARRIER, REDUCE, SCAN, EXSCAN -> LEADERS;
            case BROADCAST -> Pipeline.beatsTree(call) ? Selection.PIPELINED_BROADCAST : LEADERS;
            case GATHER, SCATTER -> isShort ? LEADERS : Selection.onOneHost(call);
            case ALLGATHER, REDUCE_SCATTER -> isShort && LEADERS.serves(call) ? LEADERS : RELAYS;
            case ALLGATHERV -> RELAYS;
            case ALLREDUCE ->
                call.bytes >= Selection.LONG_BYTES && call.bytes / call.size >= Selection.SHORT_BYTES
                        ? RELAYS
                        : LEADERS;
            case ALLTOALL -> {
                boolean bundles = call.bytes <= Selection.TINY_BYTES
                        || call.bytes <= Selection.LONG_BYTES / hosts.largest() / hosts.largest();
                yield bundles && BUNDLED.serves(call) ? BUNDLED : Selection.onOneHost(call);
            }
            case GATHERV, SCATTERV, ALLTOALLV, NEIGHBOR_ALLTOALL -> Selection.onOneHost(call);
        };
    }

    /** A leader stands for all its host's parts, and only these algorithms can move parts that differ in size together. */
    static Algorithm amongLeaders(Call call) {
        return switch (call.kind) {
            case GATHER -> Selection.BINOMIAL_GATHER;
            case SCATTER -> Selection.BINOMIAL_SCATTER;
            case ALLGATHER -> Selection.BRUCK_ALLGATHER;
            default -> oneRankEach(call);
        };
    }

    private static Algorithm oneRankEach(Call call) {
        return switch (call.kind) {
            case BARRIER -> Selection.DISSEMINATION_BARRIER;
            case ALLREDUCE ->
                call.bytes < Selection.LONG_BYTES ? Selection.DOUBLING_ALLREDUCE : Selection.onOneHost(call);
            case REDUCE -> PIPELINED.serves(call) && Pipeline.beatsTree(call) ? PIPELINED : Selection.BINOMIAL_REDUCE;
            case SCAN, EXSCAN -> Pipeline.beatsTree(call) ? PIPELINED : Selection.onOneHost(call);
            case REDUCE_SCATTER ->
                call.bytes > Selection.SHORT_BYTES
                        ? Selection.onOneHost(call)
                        : call.hasEqualParts() ? Selection.DOUBLING_REDUCE_SCATTER : RELAYS;
            default -> Selection.onOneHost(call);
        };
    }
}
