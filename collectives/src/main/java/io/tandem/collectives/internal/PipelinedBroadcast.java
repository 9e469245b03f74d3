package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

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
                ? Pipeline.NOBODY
                : node == 0 ? hosts.leaderOf(hosts.beside(host, -1), call.root) : rankAt(hosts, leader, (node - 1) / 2);
        int nextHost = node == 0 && next != call.root ? next : Pipeline.NOBODY;
        int left = rankAt(hosts, leader, 2 * node + 1);
        int right = rankAt(hosts, leader, 2 * node + 2);

        long segmentBytes = Pipeline.segmentBytes(call);
        int segments = (int) Math.max(1, Math.ceilDiv(call.bytes, segmentBytes));
        int received = 0;
        int targets = 0;
        for (int segment = 0; segment < segments; segment++) {
            int wanted = source == Pipeline.NOBODY ? 0 : Math.min(segments, segment + Pipeline.SEGMENTS_IN_FLIGHT);
            for (; received < wanted; received++) {
                long start = received * segmentBytes;
                steps.receive(source, RECEIVE + start, Math.min(segmentBytes, call.bytes - start));
            }
            Pipeline.awaitSegment(steps, segment, received, targets);
            long start = segment * segmentBytes;
            long length = Math.min(segmentBytes, call.bytes - start);
            targets = pass(steps, nextHost, start, length)
                    + pass(steps, left, start, length)
                    + pass(steps, right, start, length);
        }
    }

    /** Sends a segment if there is a target, and returns the number of sends. */
    private static int pass(Steps steps, int target, long start, long length) {
        if (target == Pipeline.NOBODY) {
            return 0;
        }
        steps.send(target, RECEIVE + start, length);
        return 1;
    }

    /** Returns the rank at a node of a leader's tree. */
    private static int rankAt(Hosts hosts, int leader, int node) {
        int host = hosts.hostOf(leader);
        int size = hosts.sizeOf(host);
        return node < size ? hosts.rankAt(host, (hosts.placeOf(leader) + node) % size) : Pipeline.NOBODY;
    }
}
