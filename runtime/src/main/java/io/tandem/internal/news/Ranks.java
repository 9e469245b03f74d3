package io.tandem.internal.news;

import java.util.BitSet;
import java.util.StringJoiner;

/** How messages name ranks and what they did. */
public final class Ranks {
    private Ranks() {}

    public static String name(int rank, String host) {
        return "rank " + rank + " on " + host;
    }

    public static String failed(String cause) {
        return "failed: " + cause;
    }

    public static String lostForeigner(String peer, String cause) {
        return "is connected to " + peer + " and has lost it: " + cause;
    }

    public static String aborted(int exitCode) {
        return "aborted the job with exit code " + exitCode;
    }

    /** Gives "rank 3", or "ranks 1, 4-7". */
    public static String list(BitSet ranks) {
        StringJoiner text = new StringJoiner(", ", ranks.cardinality() == 1 ? "rank " : "ranks ", "");
        int first = ranks.nextSetBit(0);
        while (first >= 0) {
            int last = ranks.nextClearBit(first) - 1;
            text.add(first == last ? Integer.toString(first) : first + "-" + last);
            first = ranks.nextSetBit(last + 1);
        }
        return text.toString();
    }
}
