package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The data flows in segments along a chain of one rank from each host, and from that rank down a binary tree of the
 * host's others. Each host receives it once and sends it on once, and all the links work at the same time.
 *
 * <p>Cost, for h hosts and s segments: (s + h - 2)(α + nβ / s), which tends to nβ.
 */
final class PipelinedBroadcast implements Algorithm {
    private static final long MIN_SEGMENT_BYTES = 128 * 1024;

    /** Segments grow beyond their minimum to keep the schedule this short. */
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
        long segments = Math.ceilDiv(call.bytes(), segmentBytes(call));
        if (segments < 2) {
            return false;
        }
        int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(call.size() - 1);
        int hosts = new HashSet<>(call.hosts()).size();
        // On one host the root feeds two children, and the tree below it has to fill.
        long pipelined = hosts == 1 ? 2 * (segments + rounds - 2) : segments + hosts - 2;
        return pipelined < segments * rounds;
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        List<Integer> chain = new ArrayList<>();
        List<Integer> local = new ArrayList<>();
        Set<Integer> hostsSeen = new HashSet<>();
        for (int i = 0; i < call.size(); i++) {
            int rank = (call.root() + i) % call.size();
            Integer host = call.hosts().get(rank);
            if (hostsSeen.add(host)) {
                chain.add(rank);
            }
            if (host.equals(call.hosts().get(call.rank()))) {
                local.add(rank);
            }
        }

        int link = chain.indexOf(call.rank());
        int node = local.indexOf(call.rank());
        List<Integer> targets = new ArrayList<>();
        if (link >= 0 && link + 1 < chain.size()) {
            targets.add(chain.get(link + 1));
        }
        for (int child = 2 * node + 1; child <= 2 * node + 2 && child < local.size(); child++) {
            targets.add(local.get(child));
        }

        steps.windows(SEGMENTS_IN_FLIGHT * targets.size(), SEGMENTS_IN_FLIGHT);
        long segmentBytes = segmentBytes(call);
        long start = 0;
        do {
            Region segment = Regions.output(call).slice(start, Math.min(call.bytes(), start + segmentBytes));
            if (call.rank() != call.root()) {
                steps.receive(node == 0 ? chain.get(link - 1) : local.get((node - 1) / 2), segment);
            }
            for (int target : targets) {
                steps.send(target, segment);
            }
            start += segmentBytes;
        } while (start < call.bytes());
    }

    private static long segmentBytes(Call call) {
        // Of two ranks neither forwards, so there is nothing to overlap.
        int most = call.size() <= 2 ? 1 : Math.min(MAX_SEGMENTS, SEGMENTS_PER_RANK * call.size());
        return MIN_SEGMENT_BYTES * Math.max(1, Math.ceilDiv(call.bytes(), most * MIN_SEGMENT_BYTES));
    }
}
