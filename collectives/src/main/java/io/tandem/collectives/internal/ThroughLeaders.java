package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * Each host combines what its ranks give in one of them, its leader. The leaders make the collective among themselves, and
 * spread the result within their hosts. Only the leaders' messages cross the network.
 *
 * <p>Cost: that of the collective on one rank a host, and of two within a host.
 */
final class ThroughLeaders implements Algorithm {
    @Override
    public String name() {
        return "leaders";
    }

    @Override
    public boolean serves(Call call) {
        return call.kind != Kind.REDUCE_SCATTER || call.hasEqualParts();
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Tiers tiers = call.tiers();
        switch (call.kind) {
            case BARRIER -> {
                tiers.within(steps, Kind.GATHER, SEND, RECEIVE, 0);
                tiers.across(steps, Kind.BARRIER, SEND, RECEIVE);
                tiers.within(steps, Kind.BROADCAST, SEND, RECEIVE, 0);
            }
            case BROADCAST -> {
                tiers.across(steps, Kind.BROADCAST, SEND, RECEIVE);
                tiers.within(steps, Kind.BROADCAST, SEND, RECEIVE, call.bytes);
            }
            case GATHER -> gather(call, tiers, steps);
            case SCATTER -> scatter(call, tiers, steps);
            case ALLGATHER -> {
                long all = tiers.byPosition(steps, RECEIVE);
                allgather(call, tiers, steps, call.contribution(), all);
                tiers.lineUp(steps, RECEIVE, all, true);
            }
            case REDUCE -> {
                boolean isRoot = call.rank == call.root;
                long sum = isRoot ? RECEIVE : leadersScratch(tiers, steps, call.bytes);
                tiers.within(steps, Kind.REDUCE, isRoot ? call.input() : SEND, sum, call.bytes);
                tiers.across(steps, Kind.REDUCE, sum, sum);
            }
            case ALLREDUCE -> allreduce(call, tiers, steps, RECEIVE);
            case REDUCE_SCATTER -> {
                long whole = steps.scratch(call.bytes);

                allreduce(call, tiers, steps, whole);
                call.keepOwnPart(steps, whole);
            }
            default -> scan(call, tiers, steps);
        }
    }

    /** Leaves every rank's part in {@code all}, by position. */
    static void allgather(Call call, Tiers tiers, Steps steps, long part, long all) {
        long ours = all + tiers.startOf(tiers.host);
        tiers.within(steps, Kind.GATHER, part, ours, call.bytes);
        tiers.across(steps, Kind.ALLGATHER, ours, all);
        tiers.within(steps, Kind.BROADCAST, SEND, all, call.size * call.bytes);
    }

    private static void gather(Call call, Tiers tiers, Steps steps) {
        boolean isRoot = call.rank == call.root;
        long all = isRoot ? tiers.byPosition(steps, RECEIVE) : RECEIVE;
        long ours = isRoot ? all + tiers.startOf(tiers.host) : leadersScratch(tiers, steps, tiers.size() * call.bytes);
        if (isRoot) {
            // Straight from buffer to buffer, since a copy through scratch would hide a wrong type.
            steps.move(call.contribution(), call.from(call.rank), call.bytes);
        }
        tiers.within(steps, Kind.GATHER, isRoot ? call.from(call.rank) : SEND, ours, call.bytes);
        tiers.across(steps, Kind.GATHER, ours, all);
        tiers.lineUp(steps, RECEIVE, all, true);
    }

    private static void scatter(Call call, Tiers tiers, Steps steps) {
        boolean isRoot = call.rank == call.root;
        long all = isRoot ? tiers.byPosition(steps, SEND) : SEND;
        long ours = isRoot ? all + tiers.startOf(tiers.host) : leadersScratch(tiers, steps, tiers.size() * call.bytes);
        long own = isRoot ? all + tiers.hosts.positionOf(call.rank) * call.bytes : RECEIVE;
        tiers.lineUp(steps, SEND, all, false);
        tiers.across(steps, Kind.SCATTER, all, ours);
        tiers.within(steps, Kind.SCATTER, ours, own, call.bytes);
        if (isRoot && !call.inPlace) {
            steps.move(call.to(call.rank), RECEIVE, call.bytes);
        }
    }

    private static void allreduce(Call call, Tiers tiers, Steps steps, long result) {
        tiers.within(steps, Kind.REDUCE, call.input(), result, call.bytes);
        tiers.across(steps, Kind.ALLREDUCE, result, result);
        tiers.within(steps, Kind.BROADCAST, SEND, result, call.bytes);
    }

    /** A leader puts the total of the hosts before its own into its vector, and its host then scans as if alone. */
    private static void scan(Call call, Tiers tiers, Steps steps) {
        long total = leadersScratch(tiers, steps, call.bytes);
        long before = leadersScratch(tiers, steps, call.bytes);
        tiers.within(steps, Kind.REDUCE, call.input(), total, call.bytes);
        tiers.across(steps, Kind.EXSCAN, total, before);
        boolean carries = tiers.leads() && tiers.host > 0;
        if (carries) {
            steps.reduce(before, call.input(), total, call.bytes);
        }
        tiers.within(steps, call.kind, carries ? total : call.input(), RECEIVE, call.bytes);
        if (carries && call.kind == Kind.EXSCAN) {
            steps.move(before, RECEIVE, call.bytes);
        }
    }

    private static long leadersScratch(Tiers tiers, Steps steps, long bytes) {
        return steps.scratch(tiers.leads() ? bytes : 0);
    }
}
