package io.tandem.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.SessionBuilder;
import io.tandem.Tandem;
import io.tandem.Transport;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Ranks that their program brings together by its own means. */
class EmbeddingTest {
    private static SessionBuilder oneOf(int size) {
        return Tandem.builder().size(size).secret("known to both").transport(Transport.TCP);
    }

    @Test
    void ranksMeetAtAFreePortAndEitherCanAskWhatTheOtherDoes() throws Exception {
        CompletableFuture<String> address = new CompletableFuture<>();
        Threads.Started first = Threads.start(() -> {
            try (Session session = oneOf(2).coordinateOnFreePort("localhost", address::complete)
                    .open()) {
                assertThat(session.world().allreduce(1L, Reduction.SUM)).isEqualTo(3);
            }
        });
        assertThat(address.join()).matches("localhost:[1-9][0-9]*");
        try (Session session = oneOf(2).rank(1).coordinator(address.join()).open()) {
            Threads.until("rank 0 is seen to wait", () -> session.hangReport().contains("waits in allreduce on world"));
            assertThat(session.linkTo(0)).isEqualTo("TCP");
            assertThat(session.world().allreduce(2L, Reduction.SUM)).isEqualTo(3);
        }
        first.join();
    }

    @Test
    void aPortThatCannotBePassedOnIsFreeAgain() throws Exception {
        SessionBuilder builder = oneOf(2).coordinateOnFreePort("127.0.0.1", address -> {
            throw new UnsupportedOperationException(address);
        });
        assertThatThrownBy(builder::open)
                .isInstanceOf(UnsupportedOperationException.class)
                .satisfies(thrown -> {
                    int port = Integer.parseInt(thrown.getMessage().replace("127.0.0.1:", ""));
                    new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
                });
    }

    @Test
    void aJobOfOneAnnouncesTooAndReportsOnItself() {
        CompletableFuture<String> address = new CompletableFuture<>();
        try (Session session =
                oneOf(1).coordinateOnFreePort("[::1]", address::complete).open()) {
            assertThat(address).isCompletedWithValue("[::1]:0");
            assertThat(session.hangReport()).contains("rank 0:", "EmbeddingTest.java");
        }
    }

    @Test
    void badSettingsAreRefusedWithTheirValues() {
        assertThatThrownBy(() -> oneOf(2).coordinateOnFreePort("localhost:7000", _ -> {}))
                .hasMessageContaining("without a port, not 'localhost:7000'");
        assertThatThrownBy(oneOf(2).coordinateOnFreePort("localhost", _ -> {}).rank(1)::open)
                .hasMessageContaining("not rank 1");
        assertThatThrownBy(oneOf(1).hangReportAfter(Duration.ZERO)::open)
                .hasMessageContaining("TANDEM_HANG_REPORT is '0.000'");
    }
}
