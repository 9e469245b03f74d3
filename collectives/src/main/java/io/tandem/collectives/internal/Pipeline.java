package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/** How the pipelined algorithms cut their data into segments, and move those. */
final class Pipeline {
    static final int NOBODY = -1;

    /** Enough on each link to hide the round trip that a long message starts with. */
    private static final int SEGMENTS_IN_FLIGHT = 8;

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

    private static long segmentBytes(Call call) {
        // Of two ranks neither forwards, so there is nothing to overlap.
        int most = call.size <= 2 ? 1 : Math.min(MAX_SEGMENTS, SEGMENTS_PER_RANK * call.size);
        return MIN_SEGMENT_BYTES * Math.max(1, Math.ceilDiv(call.bytes, most * MIN_SEGMENT_BYTES));
    }

    /**
     * Takes the data from a source, and passes each segment on to up to three targets; any of them may be {@link #NOBODY}. A
     * reduction combines what arrives with {@code operand}, which gives what is {@code passed}.
     */
    static void flow(Call call, Steps steps, int source, long operand, long passed, int first, int second, int third) {
        boolean keepsArrivals = call.kind == Kind.BROADCAST || call.kind == Kind.EXSCAN;
        long grain = call.kind == Kind.BROADCAST ? 1 : Math.max(1, call.elementBytes);
        long segmentBytes = Math.ceilDiv(segmentBytes(call), grain) * grain;
        int segments = (int) Math.max(1, Math.ceilDiv(call.bytes, segmentBytes));
        int received = 0;
        int targets = 0;
        for (int segment = 0; segment < segments; segment++) {
            for (; source != NOBODY && received < Math.min(segments, segment + SEGMENTS_IN_FLIGHT); received++) {
                long start = received * segmentBytes;
                long length = Math.min(segmentBytes, call.bytes - start);
                if (keepsArrivals) {
                    steps.receive(source, RECEIVE + start, length);
                } else {
                    steps.receiveReduce(source, operand + start, passed + start, length, true);
                }
            }
            // The later receives, and the sends of some earlier segments, were started after this segment's receive.
            steps.awaitAllBut(
                    Math.max(0, received - 1 - segment) + targets * Math.min(segment, SEGMENTS_IN_FLIGHT - 1));
            long start = segment * segmentBytes;
            long length = Math.min(segmentBytes, call.bytes - start);
            if (call.kind == Kind.EXSCAN && source != NOBODY && first != NOBODY) {
                steps.reduce(RECEIVE + start, operand + start, passed + start, length);
            }
            targets = pass(steps, first, passed + start, length)
                    + pass(steps, second, passed + start, length)
                    + pass(steps, third, passed + start, length);
        }
    }

    /** Sends a segment if there is a target, and returns the number of sends. */
    private static int pass(Steps steps, int target, long from, long length) {
        if (target == NOBODY) {
            return 0;
        }
        steps.send(target, from, length);
        return 1;
    }
}
