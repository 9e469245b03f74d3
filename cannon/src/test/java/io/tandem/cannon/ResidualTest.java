package io.tandem.cannon;

import static io.tandem.cannon.Field.REAL;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tandem.Tandem;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResidualTest {
    /** With one column x cancels, and the residual is the error over the norms: 0.5 / (sqrt(6 * 4) * 2 * sqrt(4) * 3). */
    @ParameterizedTest
    @CsvSource({"1, 1", "1e300, 1e-300", "1e-200, 1e-100", "1e200, 1e100"})
    void oneWrongNumberGivesTheDefinedValueAtAnyScale(double aScale, double bScale) {
        OptionalDouble residual = residual(4, 2 * aScale, 3 * bScale, right -> right + 0.5 * aScale * bScale);
        assertThat(residual.orElseThrow()).isCloseTo(0.5 / (Math.sqrt(24) * 12), withinPercentage(1e-8));
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0, 0", "1e-200, 1e-200", "1.1e-160, 1.3e-160", "4.9e-324, 0.7", "1.7e308, 1e-300"})
    void aRightProductPassesEvenWhereItUnderflows(double a, double b) {
        assertThat(residual(5, a, b, right -> right).orElseThrow()).isLessThan(1e-14);
    }

    @Test
    void anInnerDimensionOfSeveralPiecesIsCheckedInFull() {
        assertThat(residual(150_001, 2, 3, right -> right).orElseThrow()).isLessThan(1e-11);
    }

    @ParameterizedTest
    @CsvSource({"NaN, 1", "1, -Infinity", "1e200, 1e200"})
    void thereIsNoneForDataThatIsNotFinite(double a, double b) {
        assertThat(residual(4, a, b, right -> right)).isEmpty();
    }

    @Test
    void aNanThatTheFactorsCannotExplainIsAnError() {
        assertThat(residual(4, 2, 3, _ -> Double.NaN)).hasValue(Double.POSITIVE_INFINITY);
    }

    /** Multiplies constant matrices of 6 x depth and depth x 1, and lets the last rank change one number of C. */
    private static OptionalDouble residual(long depth, double aValue, double bValue, DoubleUnaryOperator change) {
        AtomicReference<OptionalDouble> result = new AtomicReference<>();
        Tandem.runLocal(4, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1);
                    Tensor a = Tensor.zeros(torus, Shape.of(6, depth), REAL);
                    Tensor b = Tensor.zeros(torus, Shape.of(depth, 1), REAL);
                    Tensor c = Tensor.zeros(torus, Shape.of(6, 1), REAL)) {
                a.fill((_, _) -> aValue);
                b.fill((_, _) -> bValue);
                cannon.multiply(a, b, c);
                if (session.rank() == 3) {
                    c.ownMemory()
                            .set(
                                    JAVA_DOUBLE,
                                    0,
                                    change.applyAsDouble(c.ownMemory().get(JAVA_DOUBLE, 0)));
                }
                OptionalDouble residual = Cannon.residual(a, b, c);
                if (session.rank() == 0) {
                    result.set(residual);
                }
            }
        });
        return result.get();
    }
}
