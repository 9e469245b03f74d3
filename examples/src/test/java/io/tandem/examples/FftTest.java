package io.tandem.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.Communicator;
import io.tandem.Tandem;
import io.tandem.Transport;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FftTest {
    @ParameterizedTest
    @CsvSource({"1, 8", "2, 1", "4, 16", "3, 17", "5, 12", "7, 3"})
    void matchesTheSerialTransformForAnyRanksAndEdge(int ranks, int edge) {
        Tandem.runLocal(ranks, session -> assertReports(Fft.run(session, edge, 1), ranks, edge));
    }

    @ParameterizedTest
    @EnumSource(names = {"SHM", "TCP"})
    void matchesItOverRealLinksWithLongBlocks(Transport transport) {
        Tandem.builder().transport(transport).runLocal(3, session -> assertReports(Fft.run(session, 40, 1), 3, 40));
    }

    @Test
    void slabsComeFromThePoolWhereTheyFitAndItsLimitCapsNothing() {
        Tandem.builder().poolLimit(64 * 1024).runLocal(2, session -> {
            try (Slab _ = new Slab(session, 8);
                    Slab _ = new Slab(session, 32)) {
                assertThat(session.pool().statistics().lentBuffers()).isOne();
            }
            assertReports(Fft.run(session, 32, 1), 2, 32);
            assertThat(session.pool().statistics().lentBuffers()).isZero();
        });
    }

    @ParameterizedTest
    @CsvSource({"2.0", "NaN"})
    void oneWrongNumberFailsTheCheckOnEveryRank(double wrong) {
        Tandem.runLocal(2, session -> {
            Communicator world = session.world();
            try (Slab actual = new Slab(session, 4);
                    Slab expected = new Slab(session, 4)) {
                Signal.fill(world, actual);
                Signal.fill(world, expected);
                if (world.rank() == 1) {
                    actual.write(actual.index(1, 3, 3), 1, new double[] {wrong});
                }
                assertThatIllegalStateException()
                        .isThrownBy(() -> Fft.checked(Signal.error(world, actual, expected)))
                        .withMessageContaining("differs from the serial transform");
            }
        });
    }

    private static void assertReports(List<String> report, int ranks, int edge) {
        String timing = " +[0-9.]+ ms a transform, +[0-9.]+% of it waiting for the exchange";
        assertThat(report).hasSize(3);
        assertThat(report.get(0)).startsWith(edge + "^3 points on " + ranks + " ranks, within ");
        assertThat(report.get(1)).matches("streaming" + timing);
        assertThat(report.get(2)).matches("blocking" + timing);
    }
}
