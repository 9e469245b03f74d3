package io.tandem.bench.internal.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * An axis from one power of {@code base} to another.
 *
 * @param start the coordinate of the {@code low}-th power
 * @param end the coordinate of the {@code high}-th
 */
record LogAxis(int base, int low, int high, double start, double end) {
    private static final int MAX_TICKS = 12;

    /** Keeps the logarithm of an exact power from rounding to the wrong side. */
    private static final double SLACK = 1e-9;

    /** Returns the shortest axis that holds the values, which must be positive. */
    static LogAxis covering(DoubleStream values, int base, double start, double end) {
        DoubleSummaryStatistics powers =
                values.map(value -> Math.log(value) / Math.log(base)).summaryStatistics();
        int low = (int) Math.floor(powers.getMin() + SLACK);
        return new LogAxis(base, low, Math.max(low + 1, (int) Math.ceil(powers.getMax() - SLACK)), start, end);
    }

    double place(double value) {
        return start + (end - start) * (Math.log(value) / Math.log(base) - low) / (high - low);
    }

    /** Returns the values to label. A short decimal axis gets 2 and 5 between its powers. */
    List<Double> ticks() {
        int stride = Math.ceilDiv(high - low + 1, MAX_TICKS);
        List<Double> ticks = new ArrayList<>();
        for (int power = low; power <= high; power += stride) {
            double value = Math.pow(base, power);
            ticks.add(value);
            if (base == 10 && high - low <= 3 && power < high) {
                ticks.addAll(List.of(2 * value, 5 * value));
            }
        }
        return ticks;
    }

    /** Returns a tick as in {@code 0.2} or {@code 64K}, where a binary axis's K is 1024. */
    String label(double tick) {
        String[] prefixes = {"", base == 2 ? "K" : "k", "M", "G"};
        double unit = base == 2 ? 1024 : 1000;
        int prefix = Math.clamp((long) (Math.log(tick) / Math.log(unit) + SLACK), 0, prefixes.length - 1);
        BigDecimal number = new BigDecimal(tick / Math.pow(unit, prefix), new MathContext(4));
        return number.stripTrailingZeros().toPlainString() + prefixes[prefix];
    }
}
