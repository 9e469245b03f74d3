package io.tandem.collectives.internal;

/** How the pipelined algorithms cut their data into segments. */
final class Pipeline {
    static final int NOBODY = -1;

    /** Enough on each link to hide the round trip that a long message starts with. */
    static final int SEGMENTS_IN_FLIGHT = 8;

    static final long MIN_SEGMENT_BYTES = 128 * 1024;

    /** Segments grow beyond their minimum to keep the list of steps this short. */
    private static final int MAX_SEGMENTS = 512;

    /** With so many, filling the pipeline takes about 3% of the time. */
    private static final int SEGMENTS_PER_RANK = 32;

    private Pipeline() {}

    /** Returns whether a pipeline, with the time it takes to fill, needs fewer segment times than a binomial tree. */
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

    static long segmentBytes(Call call) {
        // Of two ranks neither forwards, so there is nothing to overlap.
        int most = call.size <= 2 ? 1 : Math.min(MAX_SEGMENTS, SEGMENTS_PER_RANK * call.size);
        return MIN_SEGMENT_BYTES * Math.max(1, Math.ceilDiv(call.bytes, most * MIN_SEGMENT_BYTES));
    }

    /** Waits for a segment's receive. The later receives, and the sends of some earlier segments, were started after it. */
    static void awaitSegment(Steps steps, int segment, int received, int targets) {
        steps.awaitAllBut(Math.max(0, received - 1 - segment) + targets * Math.min(segment, SEGMENTS_IN_FLIGHT - 1));
    }
}
