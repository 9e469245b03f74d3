package io.tandem.bench.internal.measure;

import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import io.tandem.cannon.Cannon;
import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import io.tandem.cannon.Tensor;
import io.tandem.cannon.Torus;
import java.util.ArrayList;
import java.util.List;

/** Times whole distributed products, skew and shifts included, at four orders that double up to the largest. */
final class CannonProducts {
    private static final double MAX_RESIDUAL = 1e-10;

    private CannonProducts() {}

    static List<Row> measure(Measurement measurement) {
        Settings settings = measurement.settings();
        try (Torus torus = Torus.of(measurement.world());
                Cannon cannon = new Cannon(settings.threads())) {
            Shape largest = Shape.of(settings.maxOrder(), settings.maxOrder());
            Cannon.requireMemory(torus, largest, Field.REAL, largest, Field.REAL);
            measurement.note("threads", settings.threads());
            measurement.note("kernel", cannon.kernelName());
            // The largest goes first, because only a large product has the kernel compiled.
            List<Row> rows = new ArrayList<>();
            for (long order = settings.maxOrder(); order > 0 && rows.size() < 4; order /= 2) {
                measurement.begin("N = " + order);
                rows.add(measure(measurement, torus, cannon, order));
            }
            return rows.reversed();
        }
    }

    private static Row measure(Measurement measurement, Torus torus, Cannon cannon, long order) {
        Shape shape = Shape.of(order, order);
        try (Tensor a = Tensor.zeros(torus, shape, Field.REAL);
                Tensor b = Tensor.zeros(torus, shape, Field.REAL);
                Tensor c = Tensor.zeros(torus, shape, Field.REAL)) {
            a.fill((row, column) -> 1 / (1.0 + (31 * row + 17 * column) % 101));
            b.fill((row, column) -> 1 / (1.0 + (13 * row + 29 * column) % 103));
            cannon.multiply(a, b, c);
            Samples samples = new Samples();
            double worstResidual = 0;
            for (int repeat = 0; repeat < measurement.settings().repeats(); repeat++) {
                c.ownMemory().fill((byte) 0);
                samples.add(Samples.slowestNs(measurement.world(), () -> cannon.multiply(a, b, c)));
                worstResidual = Math.max(worstResidual, verify(a, b, c));
            }
            double flops = 2 * Math.pow((double) order, 3);
            return new Row()
                    .with(Column.ORDER, order)
                    .with(Column.MEDIAN_MS, samples.medianNs() / 1e6)
                    .with(Column.MEDIAN_GFLOPS, flops / samples.medianNs())
                    .with(Column.BEST_GFLOPS, flops / samples.leastNs())
                    .with(Column.RESIDUAL, worstResidual);
        }
    }

    /** Returns the product's residual, or throws if it is too large. */
    static double verify(Tensor a, Tensor b, Tensor c) {
        double residual = Cannon.residual(a, b, c).orElse(Double.NaN);
        if (Double.isNaN(residual) || residual > MAX_RESIDUAL) {
            throw new IllegalStateException("The product's residual is " + residual + ", so its time is not reported");
        }
        return residual;
    }
}
