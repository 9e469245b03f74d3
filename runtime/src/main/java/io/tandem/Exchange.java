package io.tandem;

import java.time.Duration;

/** An all-to-all under way, which tells as each peer's block lands. Each peer is reported once, this rank too. */
public interface Exchange extends Request {
    /** What {@link #nextArrival()} returns once every peer has been reported. */
    int NO_MORE = -1;

    /**
     * Waits for a block that has not been reported yet and returns its peer. After the last one it waits for this
     * rank's sends as well, so when it returns {@link #NO_MORE} the whole exchange is done. Allocates nothing.
     */
    int nextArrival();

    /** As {@link #nextArrival()}, for at most {@code timeout}. */
    int nextArrival(Duration timeout);

    /** Returns {@link #nextArrival()} as a sequence: {@code for (int peer : exchange.arrivals()) use(peer)}. */
    Iterable<Integer> arrivals();
}
