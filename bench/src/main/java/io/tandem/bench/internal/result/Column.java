package io.tandem.bench.internal.result;

import java.util.Locale;

/** Every column of every table. Its name in lower case is its key in JSON. */
public enum Column {
    BYTES("Size (B)", "%.0f"),
    MEDIAN_US("Median (us)", "%.2f"),
    P99_US("p99 (us)", "%.2f"),
    MEDIAN_MB_PER_S("Median (MB/s)", "%.2f"),
    P99_MB_PER_S("p99 (MB/s)", "%.2f"),
    MEDIAN_MESSAGES_PER_S("Median (msg/s)", "%.0f"),
    P99_MESSAGES_PER_S("p99 (msg/s)", "%.0f"),
    SAMPLES("Samples", "%.0f"),
    ORDER("N", "%.0f"),
    MEDIAN_MS("Median (ms)", "%.2f"),
    MEDIAN_GFLOPS("Median (GFLOP/s)", "%.2f"),
    BEST_GFLOPS("Best (GFLOP/s)", "%.2f"),
    RESIDUAL("Residual", "%.1e"),
    POLICY("Policy", "%s"),
    SHIFT_MS("Shift (ms)", "%.2f"),
    MULTIPLY_MS("Multiply (ms)", "%.2f"),
    BOTH_MS("Both (ms)", "%.2f"),
    RATIO("Ratio", "%.2f"),
    UNATTENDED_MS("Unattended (ms)", "%.2f"),
    UNATTENDED_RATIO("Ratio", "%.2f"),
    RANKS("Ranks", "%.0f"),
    OPEN_MS("Open (ms)", "%.1f"),
    SHORTEST_OPEN_MS("Shortest open", "%.1f"),
    CALL_1_MS("Call 1 (ms)", "%.3f"),
    CALL_2_MS("Call 2 (ms)", "%.3f"),
    CALL_3_MS("Call 3 (ms)", "%.3f"),
    STEADY_MS("Steady (ms)", "%.3f"),
    FIRST_OVER_STEADY("1 / steady", "%.2f"),
    DATA("Data", "%s"),
    SOURCE("Source", "%s"),
    FIRST_MS("First (ms)", "%.2f"),
    LATER_MS("Later (ms)", "%.2f"),
    FIRST_MB_PER_S("First (MB/s)", "%.1f"),
    LATER_MB_PER_S("Later (MB/s)", "%.1f"),
    FIRST_OVER_LATER("First / later", "%.2f");

    private final String heading;
    private final String format;

    Column(String heading, String format) {
        this.heading = heading;
        this.format = format;
    }

    public String heading() {
        return heading;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String format(Object value) {
        return String.format(Locale.ROOT, format, value);
    }
}
