package io.tandem.bench.internal.result;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Every column of every table. Its name in lower case is its key in JSON. */
public enum Column {
    BYTES("Size (B)", "%.0f"),
    MEDIAN_US("Median (us)", 2),
    P99_US("p99 (us)", 2),
    MEDIAN_MB_PER_S("Median (MB/s)", 2),
    P99_MB_PER_S("p99 (MB/s)", 2),
    MEDIAN_MESSAGES_PER_S("Median (msg/s)", 0),
    P99_MESSAGES_PER_S("p99 (msg/s)", 0),
    SAMPLES("Samples", "%.0f"),
    ORDER("N", "%.0f"),
    MEDIAN_MS("Median (ms)", 2),
    MEDIAN_GFLOPS("Median (GFLOP/s)", 2),
    BEST_GFLOPS("Best (GFLOP/s)", 2),
    RESIDUAL("Residual", "%.1e"),
    POLICY("Policy", "%s"),
    SHIFT_MS("Shift (ms)", 2),
    MULTIPLY_MS("Multiply (ms)", 2),
    BOTH_MS("Both (ms)", 2),
    RATIO("Both ratio", 2),
    UNATTENDED_MS("Unattended (ms)", 2),
    UNATTENDED_RATIO("Unattended ratio", 2),
    RANKS("Ranks", "%.0f"),
    OPEN_MS("Open (ms)", 1),
    SHORTEST_OPEN_MS("Shortest open (ms)", 1),
    CALL_1_MS("Call 1 (ms)", 3),
    CALL_2_MS("Call 2 (ms)", 3),
    CALL_3_MS("Call 3 (ms)", 3),
    STEADY_MS("Steady (ms)", 3),
    FIRST_OVER_STEADY("1 / steady", 2),
    DATA("Data", "%s"),
    SOURCE("Source", "%s"),
    FIRST_MS("First (ms)", 2),
    LATER_MS("Later (ms)", 2),
    FIRST_MB_PER_S("First (MB/s)", 1),
    LATER_MB_PER_S("Later (MB/s)", 1),
    FIRST_OVER_LATER("First / later", 2);

    private static final int NOT_A_FIGURE = -1;
    private static final int LEAST_DIGITS = 2;

    private final String heading;
    private final String format;
    private final int decimals;

    Column(String heading, String format) {
        this.heading = heading;
        this.format = format;
        decimals = NOT_A_FIGURE;
    }

    /** A measured figure, which gets more decimals where these would show fewer than two significant digits. */
    Column(String heading, int decimals) {
        this.heading = heading;
        this.decimals = decimals;
        format = "%." + decimals + "f";
    }

    public String heading() {
        return heading;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String format(double value) {
        if (decimals != NOT_A_FIGURE && value != 0) {
            BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(LEAST_DIGITS));
            int needed = rounded.scale() + LEAST_DIGITS - rounded.precision();
            if (needed > decimals) {
                return rounded.setScale(needed).toPlainString();
            }
        }
        return String.format(Locale.ROOT, format, value);
    }
}
