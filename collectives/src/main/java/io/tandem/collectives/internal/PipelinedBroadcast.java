package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * The data flows in segments along a chain of one rank from each host, and from that rank down a binary tree of the
 * host's others. Each host receives it once and sends it on once, and all the links work at the same time.
 *
 * <p>Cost, for h hosts and s segments: (s + h - 2)(α + nβ / s), which tends to nβ.
 */
final class PipelinedBroadcast implements Algorithm {
    private static final int NOBODY = -1;
    private static final long MIN_SEGMENT_BYTES = 128 * 1024;

    /** Segments grow beyond their minimum to keep the list of steps this short. */
    private static final int MAX_SEGMENTS = 512;

    /** With so many, filling the pipeline takes about 3% of the time. */
    private static final int SEGMENTS_PER_RANK = 32;

    /** Enough on each link to hide the round trip that a long message starts with. */
    private static final int SEGMENTS_IN_FLIGHT = 8;

    @Override
    public String name() {
        return "pipelined";
    }

    /** Returns whether the pipeline, with the time it takes to fill, needs fewer segment times than a binomial tree. */
    static boolean beatsTree(Call call) {
        long segments = Math.ceilDiv(call.bytes, segmentBytes(call));
        if (segments < 2) {
            return false;
        }
        int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(call.size - 1);
        int hosts = call.hosts.count();
        // On one host the root feeds two children, and the tree below it has to fill.
        long pipelined = hosts == 1 ? 2 * (segments + rounds - 2) : segments + hosts - 2;
        return pipelined < segments * rounds;
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        int leader = call.rank;
        while (!call.hosts.leads(leader, call.root)) {
            leader = call.hosts.after(leader);
        }
        int node = 0;
        for (int rank = leader; rank != call.rank; rank = call.hosts.after(rank)) {
            node++;
        }
        int source = call.rank == call.root
                ? NOBODY
                : node == 0 ? leaderBeside(call, -1) : localRank(call, leader, (node - 1) / 2);
        int nextHost = node == 0 ? leaderBeside(call, 1) : NOBODY;
        int left = localRank(call, leader, 2 * node + 1);
        int right = localRank(call, leader, 2 * node + 2);

        long segmentBytes = segmentBytes(call);
        int segments = (int) Math.max(1, Math.ceilDiv(call.bytes, segmentBytes));
        int received = 0;
        int targets = 0;
        for (int segment = 0; segment < segments; segment++) {
            for (; source != NOBODY && received < Math.min(segments, segment + SEGMENTS_IN_FLIGHT); received++) {
                long start = received * segmentBytes;
                steps.receive(source, RECEIVE + start, Math.min(segmentBytes, call.bytes - start));
            }
            // These have been started since this segment's receive.
            steps.awaitAllBut(
                    Math.max(0, received - 1 - segment) + targets * Math.min(segment, SEGMENTS_IN_FLIGHT - 1));
            long start = segment * segmentBytes;
            long length = Math.min(segmentBytes, call.bytes - start);
            targets = pass(steps, nextHost, start, length)
                    + pass(steps, left, start, length)
                    + pass(steps, right, start, length);
        }
    }

    /** Sends a segment if there is a target, and returns the number of sends. */
    private static int pass(Steps steps, int target, long start, long length) {
        if (target == NOBODY) {
            return 0;
        }
        steps.send(target, RECEIVE + start, length);
        return 1;
    }

    /** Returns the next or the previous rank in the chain of hosts. */
    private static int leaderBeside(Call call, int direction) {
        int rank = call.rank;
        do {
            rank = Math.floorMod(rank + direction, call.size);
        } while (!call.hosts.leads(rank, call.root));
        return direction > 0 && rank == call.root ? NOBODY : rank;
    }

    /** Returns the rank at a node of a host's tree. */
    private static int localRank(Call call, int leader, int node) {
        int rank = leader;
        for (int i = 0; i < node; i++) {
            rank = call.hosts.after(rank);
            if (rank == leader) {
                return NOBODY;
            }
        }
        return rank;
    }

    private static long segmentBytes(Call call) {
        // Of two ranks neither forwards, so there is nothing to overlap.
        int most = call.size <= 2 ? 1 : Math.min(MAX_SEGMENTS, SEGMENTS_PER_RANK * call.size);
        return MIN_SEGMENT_BYTES * Math.max(1, Math.ceilDiv(call.bytes, most * MIN_SEGMENT_BYTES));
    }
}
