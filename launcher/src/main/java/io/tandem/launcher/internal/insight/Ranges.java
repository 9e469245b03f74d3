package io.tandem.launcher.internal.insight;

import java.util.BitSet;
import java.util.StringJoiner;

/** Names a set of ranks briefly. */
public final class Ranges {
    private Ranges() {}

    /** Returns a text such as "rank 3" or "ranks 0-2, 7". */
    public static String of(BitSet ranks) {
        StringJoiner text = new StringJoiner(", ", ranks.cardinality() == 1 ? "rank " : "ranks ", "");
        for (int first = ranks.nextSetBit(0); first >= 0; ) {
            int end = ranks.nextClearBit(first);
            text.add(end == first + 1 ? String.valueOf(first) : first + "-" + (end - 1));
            first = ranks.nextSetBit(end);
        }
        return text.toString();
    }
}
