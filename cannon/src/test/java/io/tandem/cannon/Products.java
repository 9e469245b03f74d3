package io.tandem.cannon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

/** Factors of small whole numbers, and a check of their product against its definition. */
final class Products {
    private Products() {}

    static Tensor factor(Torus torus, long rows, long columns, Field field) {
        Tensor tensor = Tensor.zeros(torus, Shape.of(rows, columns), field);
        if (field == Field.REAL) {
            tensor.fill((i, j) -> value(i, j, 0, field));
        } else {
            tensor.fill((i, j) -> value(i, j, 0, field), (i, j) -> value(i, j, 1, field));
        }
        return tensor;
    }

    private static double value(long row, long column, int part, Field field) {
        return part < field.width() ? (double) ((row * 37 + column * 101 + row * column + part * 7L) % 23 - 11) : 0;
    }

    /** Multiplies twice into the same result, which shows that the factors stay as they are and C is replaced. */
    static void check(Cannon cannon, Torus torus, long rows, long depth, long columns, Field left, Field right) {
        try (Tensor a = factor(torus, rows, depth, left);
                Tensor b = factor(torus, depth, columns, right);
                Tensor c = cannon.multiply(a, b)) {
            c.fill((_, _) -> Double.NaN);
            cannon.multiply(a, b, c);
            for (long i = c.ownRows().start(); i < c.ownRows().end(); i++) {
                for (long j = c.ownColumns().start(); j < c.ownColumns().end(); j++) {
                    double real = 0;
                    double imaginary = 0;
                    for (long k = 0; k < depth; k++) {
                        real += value(i, k, 0, left) * value(k, j, 0, right)
                                - value(i, k, 1, left) * value(k, j, 1, right);
                        imaginary += value(i, k, 0, left) * value(k, j, 1, right)
                                + value(i, k, 1, left) * value(k, j, 0, right);
                    }
                    if (c.real(i, j) != real || c.imaginary(i, j) != imaginary) {
                        fail(
                                "%s %s times %s %s on %d x %d is wrong at %d, %d",
                                left, a.shape(), right, b.shape(), torus.rows(), torus.columns(), i, j);
                    }
                }
            }
            assertThat(Cannon.residual(a, b, c).orElseThrow()).isLessThan(1e-14);
        }
    }
}
