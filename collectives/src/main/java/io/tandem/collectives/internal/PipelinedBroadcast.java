package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Pipeline.NOBODY;

/**
 * The data flows in segments along a chain of one rank from each host, and from that rank down a binary tree of the
 * host's others. Each host receives it once and sends it on once, and all the links work at the same time.
 *
 * <p>Cost, for h hosts and s segments: (s + h - 2)(α + nβ / s), which tends to nβ.
 */
final class PipelinedBroadcast implements Algorithm {
    @Override
    public String name() {
        return "pipelined";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Hosts hosts = call.hosts;
        int host = hosts.hostOf(call.rank);
        int leader = hosts.leaderOf(host, call.root);
        int node = Math.floorMod(hosts.placeOf(call.rank) - hosts.placeOf(leader), hosts.sizeOf(host));
        int next = hosts.leaderOf(hosts.beside(host, 1), call.root);
        int source = call.rank == call.root
                ? NOBODY
                : node == 0 ? hosts.leaderOf(hosts.beside(host, -1), call.root) : rankAt(hosts, leader, (node - 1) / 2);
        int nextHost = node == 0 && next != call.root ? next : NOBODY;
        int left = rankAt(hosts, leader, 2 * node + 1);
        int right = rankAt(hosts, leader, 2 * node + 2);
        Pipeline.flow(call, steps, source, RECEIVE, RECEIVE, nextHost, left, right);
    }

    /** Returns the rank at a node of a leader's tree. */
    private static int rankAt(Hosts hosts, int leader, int node) {
        int host = hosts.hostOf(leader);
        int size = hosts.sizeOf(host);
        return node < size ? hosts.rankAt(host, (hosts.placeOf(leader) + node) % size) : NOBODY;
    }
}
