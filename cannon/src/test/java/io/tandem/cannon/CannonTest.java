package io.tandem.cannon;

import static io.tandem.cannon.Field.COMPLEX;
import static io.tandem.cannon.Field.REAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tandem.ProgressPolicy;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.Transport;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CannonTest {
    private static final long[][] SHAPES = {
        {13, 29, 11}, {1, 1, 1}, {2, 1, 7}, {1, 17, 2}, {0, 3, 4}, {4, 0, 3}, {4, 3, 0}
    };

    @ParameterizedTest
    @CsvSource({"1,1", "1,2", "3,1", "2,2", "1,5", "2,3", "3,2", "1,7", "2,4", "3,3", "3,4"})
    void everyTorusMultipliesPrimeTinyAndEmptyShapes(int rows, int columns) {
        Tandem.runLocal(rows * columns, session -> {
            try (Torus torus = Torus.of(session.world(), rows, columns);
                    Cannon cannon = new Cannon(1)) {
                for (long[] shape : SHAPES) {
                    Products.check(cannon, torus, shape[0], shape[1], shape[2], REAL, REAL);
                }
                Products.check(cannon, torus, 7, 13, 5, COMPLEX, REAL);
                Products.check(cannon, torus, 7, 13, 5, REAL, COMPLEX);
                Products.check(cannon, torus, 7, 13, 5, COMPLEX, COMPLEX);
            }
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"SHM", "TCP"})
    void largePanelsShiftOverRealLinksUnderEveryPolicy(Transport transport) {
        for (ProgressPolicy policy :
                List.of(ProgressPolicy.caller(), ProgressPolicy.dedicated(), ProgressPolicy.async())) {
            Tandem.builder().transport(transport).progress(policy).runLocal(4, session -> {
                try (Torus torus = Torus.of(session.world());
                        Cannon cannon = new Cannon(2)) {
                    Products.check(cannon, torus, 31, 1201, 29, REAL, REAL);
                }
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 9, 9, 1, 5", "6, 9, 9, 2, 3", "9, 9, 9, 3, 3", "6, 1000, 2, 6, 1", "6, 2, 1000, 1, 6"})
    void theTorusFollowsTheProductsShape(int ranks, long height, long width, int rows, int columns) {
        Tandem.runLocal(ranks, session -> {
            try (Torus torus = Torus.forProduct(session.world(), Shape.of(height, width))) {
                assertThat(List.of(torus.rows(), torus.columns())).containsExactly(rows, columns);
                assertThat(torus.row() * columns + torus.column()).isEqualTo(session.rank());
            }
        });
    }

    @Test
    void aPoolTooSmallForOnePanelDoesNotCapTheSize() {
        Tandem.builder().poolLimit(4096).runLocal(4, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1)) {
                Products.check(cannon, torus, 70, 70, 70, REAL, REAL);
            }
        });
    }

    @Test
    void anEmptyProductWithAnEnormousSideTakesNoTime() {
        Tandem.runLocal(4, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1);
                    Tensor a = Products.factor(torus, 1L << 60, 0, REAL);
                    Tensor b = Products.factor(torus, 0, 0, REAL);
                    Tensor c = cannon.multiply(a, b)) {
                assertThat(c.shape()).isEqualTo(Shape.of(1L << 60, 0));
                assertThat(Cannon.residual(a, b, c)).hasValue(0);
                Products.check(cannon, torus, 0, 1L << 60, 0, REAL, REAL);
            }
        });
    }

    @Test
    void anInterruptedCallerFinishesTheProductAndKeepsItsFlag() {
        Tandem.runLocal(4, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1)) {
                Thread.currentThread().interrupt();
                Products.check(cannon, torus, 20, 20, 20, REAL, REAL);
                assertThat(Thread.interrupted()).isTrue();
            }
        });
    }

    @Test
    void aRankThatLeavesFailsTheOthersProduct() {
        Tandem.runLocal(2, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1);
                    Tensor a = Products.factor(torus, 9, 9, REAL);
                    Tensor c = Products.factor(torus, 9, 9, REAL)) {
                if (session.rank() == 0) {
                    assertThatExceptionOfType(TandemException.class).isThrownBy(() -> cannon.multiply(a, a, c));
                    assertThat(session.pool().statistics().lentBuffers()).isZero();
                }
            }
        });
    }

    @Test
    void aTensorBeyondMemoryIsRefusedOnEveryRank() {
        Tandem.runLocal(2, session -> {
            try (Torus torus = Torus.of(session.world())) {
                assertThatExceptionOfType(CannonException.class)
                        .isThrownBy(() -> Tensor.zeros(torus, Shape.of(3_000_000_000L, 3_000_000_000L), COMPLEX))
                        .withMessageContaining("needs 144.0 EB of memory");
            }
        });
    }

    @Test
    void misuseFailsInTheCall() {
        Tandem.runLocal(2, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1);
                    Tensor square = Products.factor(torus, 2, 2, REAL);
                    Tensor wide = Products.factor(torus, 2, 3, REAL)) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> cannon.multiply(wide, square))
                        .withMessageContaining("3 columns");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> cannon.multiply(square, square, square))
                        .withMessageContaining("one of its factors");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> cannon.multiply(square, square, wide))
                        .withMessageContaining("2 x 3");
                assertThatExceptionOfType(IndexOutOfBoundsException.class)
                        .isThrownBy(() -> square.real(0, 1 - session.rank()));
            }
        });
    }
}
