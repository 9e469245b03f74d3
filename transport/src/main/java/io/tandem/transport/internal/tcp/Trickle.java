package io.tandem.transport.internal.tcp;

import java.util.concurrent.TimeUnit;

/**
 * Tells a rank that is about to sleep how long it may ignore a link. A long payload on a slow link would wake it for each
 * packet, and take that time from the computation beside it. So it lets the socket's buffer fill for as long as the pace so
 * far says that the payload cannot be complete, nor the buffer full.
 */
final class Trickle {
    /** The selector counts in milliseconds. */
    private static final long SHORTEST_NS = TimeUnit.MILLISECONDS.toNanos(2);

    private static final long LONGEST_NS = TimeUnit.MILLISECONDS.toNanos(8);

    /** After a longer gap between sleeps, the link may have stood idle. */
    private static final long STALE_NS = 4 * LONGEST_NS;

    private static final long BYTES_THAT_SHOW_THE_PACE = 256 * 1024;

    private boolean measuring;
    private long startNs;
    private long lastSleepNs;
    private long bytes;

    void arrived(int length) {
        bytes += length;
    }

    /** The rank sleeps between payloads, so the next may come at any time. */
    void ended() {
        measuring = false;
    }

    /** Returns the time, or 0, for a link on which at least {@code awaitedBytes} more will come and have room. */
    long napNs(long nowNs, long awaitedBytes) {
        if (!measuring || nowNs - lastSleepNs > STALE_NS) {
            measuring = true;
            startNs = nowNs;
            bytes = 0;
        }
        lastSleepNs = nowNs;
        if (bytes < BYTES_THAT_SHOW_THE_PACE) {
            return 0;
        }
        long napNs = Math.min(LONGEST_NS, (long) ((double) (nowNs - startNs) / bytes * awaitedBytes));
        return napNs < SHORTEST_NS ? 0 : napNs;
    }
}
