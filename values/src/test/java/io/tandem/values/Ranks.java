package io.tandem.values;

import io.tandem.Tandem;
import java.util.Arrays;
import java.util.Random;

/** What the tests of several ranks share. */
final class Ranks {
    interface Body {
        void run(Values values, int rank) throws Exception;
    }

    /** Its arrays follow from its number, so a receiver can tell whether they belong to it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Load(int number, long[] first, double[] second) {
        static final int LARGE = 40_000;

        static Load of(int number, int length) {
            Random random = new Random(number);
            return new Load(
                    number,
                    random.longs(length).toArray(),
                    random.doubles(length / 2).toArray());
        }

        /** Returns the number, or -1 if the arrays are another's. */
        int checked() {
            Load expected = of(number, first.length);
            return Arrays.equals(first, expected.first) && Arrays.equals(second, expected.second) ? number : -1;
        }
    }

    private Ranks() {}

    static void run(int ranks, Body body) {
        Tandem.runLocal(ranks, session -> {
            try (Values values = Values.of(session.world())) {
                body.run(values, session.rank());
            }
        });
    }
}
