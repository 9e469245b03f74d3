package io.tandem.collectives.internal;

import org.jspecify.annotations.Nullable;

/**
 * Lets an algorithm make a collective of its own among the ranks of this host, or among the hosts' leaders. Each has ended
 * before the next step starts. Where such a collective has a root, that is the leader, or the root's host.
 */
final class Tiers {
    final Hosts hosts;
    final int host;

    private final Call whole;
    private final Circle neighbors;
    private final Circle leaders;
    private @Nullable Relay relay;

    Tiers(Call whole, Hosts hosts) {
        this.whole = whole;
        this.hosts = hosts;
        host = hosts.hostOf(whole.rank);
        neighbors =
                new Circle(new Call(hosts.placeOf(whole.rank), hosts.within(host)), place -> hosts.rankAt(host, place));
        leaders = new Circle(new Call(host, hosts.leaders()), other -> hosts.leaderOf(other, whole.root));
        leaders.call.firstParts = hosts.firsts;
    }

    Relay relay(Steps steps) {
        if (relay == null) {
            relay = new Relay(whole, hosts, steps);
        }
        return relay.begin(steps);
    }

    boolean leads() {
        return hosts.leaderOf(host, whole.root) == whole.rank;
    }

    /** Returns how many ranks this host has. */
    int size() {
        return neighbors.call.size;
    }

    void within(Steps steps, Kind kind, long send, long receive, long bytes) {
        Call call = fill(neighbors.call, kind, hosts.placeOf(hosts.leaderOf(host, whole.root)), bytes);
        neighbors.run(Selection.onOneHost(call), steps, send, receive);
    }

    /** Only leaders do anything. */
    void across(Steps steps, Kind kind, long send, long receive) {
        if (leads()) {
            Call call = fill(leaders.call, kind, hosts.hostOf(whole.root), whole.bytes);
            leaders.run(HostSelection.amongLeaders(call), steps, send, receive);
        }
    }

    private Call fill(Call call, Kind kind, int root, long bytes) {
        call.kind = kind;
        call.root = root;
        call.bytes = bytes;
        call.elementBytes = whole.elementBytes;
        call.commutative = whole.commutative;
        return call;
    }

    /** Copies every rank's part from its place in rank order to its position, or back. */
    void lineUp(Steps steps, long byRank, long byPosition, boolean back) {
        for (int rank = 0; byRank != byPosition && rank < whole.size; rank++) {
            long one = byRank + rank * whole.bytes;
            long other = byPosition + hosts.positionOf(rank) * whole.bytes;
            steps.move(back ? other : one, back ? one : other, whole.bytes);
        }
    }

    /** Returns memory for every rank's part by position. That is {@code byRank} itself, if positions are ranks. */
    long byPosition(Steps steps, long byRank) {
        return hosts.interleave() ? steps.scratch(whole.size * whole.bytes) : byRank;
    }

    /** Returns where a host's parts start, among all by position. */
    long startOf(int other) {
        return hosts.firsts[other] * whole.bytes;
    }
}
