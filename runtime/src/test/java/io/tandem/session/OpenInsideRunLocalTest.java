package io.tandem.session;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException.Reason;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An existing {@code main} opens its own session, and must find the other ranks there. */
class OpenInsideRunLocalTest {
    @Test
    void eachOpenJoinsTheLocalJobAlsoFromAnotherThread() {
        Tandem.runLocal(3, session -> {
            assertThat(sumOfRanks()).isEqualTo(3);
            assertThat(CompletableFuture.supplyAsync(
                                    OpenInsideRunLocalTest::sumOfRanks, task -> new Thread(task).start())
                            .get())
                    .isEqualTo(3);
            session.world().barrier();
        });
    }

    @Test
    void aSizeFromCodeNamesAnotherJob() {
        Tandem.runLocal(2, _ -> {
            try (Session alone = Tandem.builder().size(1).open()) {
                assertThat(alone.size()).isOne();
            }
        });
    }

    @Test
    void aRankThatNeverOpensIsNamed() {
        assertFails(
                        Reason.JOIN_FAILED,
                        () -> Tandem.runLocal(2, session -> {
                            if (session.rank() == 0) {
                                sumOfRanks();
                            }
                        }))
                .hasMessageContaining("rank 1 ended without opening");
    }

    @Test
    void theExceptionOfAMainIsRethrownAndNotItsPeersComplaint() {
        assertThatThrownBy(() -> Tandem.runLocal(2, _ -> {
                    try (Session session = Tandem.open()) {
                        if (session.rank() == 1) {
                            throw new ArithmeticException();
                        }
                        session.world().barrier();
                    }
                }))
                .isInstanceOf(ArithmeticException.class);
    }

    private static int sumOfRanks() {
        try (Session session = Tandem.open()) {
            int[] sum = {session.rank()};
            session.world().allreduce(Span.of(sum), Reduction.SUM);
            return sum[0];
        }
    }
}
