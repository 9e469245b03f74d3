package io.tandem.internal.insight;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.internal.job.Membership;

/** Relates the ranks' clocks to rank 0's. The ranks of one host read the same clock. */
final class Clocks {
    private static final int ROUND_TRIPS = 20;

    private Clocks() {}

    /** Collective: returns what to add to this rank's {@code nanoTime}. It errs by at most half the quickest round trip. */
    static long offsetNs(Communicator world, Membership job) {
        long[] offsets = new long[world.size()];
        long[] time = new long[1];
        int leader = firstOnHost(job, job.rank());
        for (int rank = 1; rank < offsets.length && job.rank() == 0; rank++) {
            int first = firstOnHost(job, rank);
            offsets[rank] = first == rank ? measure(world, rank) : offsets[first];
        }
        for (int trip = 0; trip < ROUND_TRIPS && job.rank() > 0 && leader == job.rank(); trip++) {
            world.recv(Span.EMPTY, 0, 0);
            time[0] = System.nanoTime();
            world.send(Span.of(time), 0, 0);
        }
        world.scatter(Span.of(offsets), Span.of(time), 0);
        return time[0];
    }

    private static long measure(Communicator world, int rank) {
        long[] theirs = new long[1];
        long quickestNs = Long.MAX_VALUE;
        long offsetNs = 0;
        for (int trip = 0; trip < ROUND_TRIPS; trip++) {
            long startNs = System.nanoTime();
            world.sendrecv(Span.EMPTY, rank, 0, Span.of(theirs), rank, 0);
            long tookNs = System.nanoTime() - startNs;
            if (tookNs < quickestNs) {
                quickestNs = tookNs;
                offsetNs = startNs + tookNs / 2 - theirs[0];
            }
        }
        return offsetNs;
    }

    private static int firstOnHost(Membership job, int rank) {
        int first = 0;
        while (job.hostNumber(first) != job.hostNumber(rank)) {
            first++;
        }
        return first;
    }
}
