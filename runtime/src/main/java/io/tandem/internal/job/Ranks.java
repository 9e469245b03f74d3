package io.tandem.internal.job;

import java.util.BitSet;
import java.util.StringJoiner;

/** How messages name ranks and what they did. */
final class Ranks {
    private Ranks() {}

    static String name(int rank, String host) {
        return "rank " + rank + " on " + host;
    }

    static String failed(String cause) {
        return "failed: " + cause;
    }

    static String lostForeigner(String peer, String cause) {
        return "is connected to " + peer + " and has lost it: " + cause;
    }

    static String aborted(int exitCode) {
        return "aborted the job with exit code " + exitCode;
    }

    /** Gives "rank 3", or "ranks 1, 4-7". */
    static String list(BitSet ranks) {
        StringJoiner text = new StringJoiner(", ", ranks.cardinality() == 1 ? "rank " : "ranks ", "");
        int first = ranks.nextSetBit(0);
        while (first >= 0) {
            int last = ranks.nextClearBit(first) - 1;
            if (last == first + 1) {
                last = first;
            }
            text.add(first == last ? Integer.toString(first) : first + "-" + last);
            first = ranks.nextSetBit(last + 1);
        }
        return text.toString();
    }
}
