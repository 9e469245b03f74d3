package io.tandem.peers;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.Port;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.SessionBuilder;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.session.Links;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two jobs in one JVM, which meet over loopback. */
class ConnectTest {
    private final String secret = UUID.randomUUID().toString();
    private final CompletableFuture<String> portName = new CompletableFuture<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void endJobs() {
        threads.shutdownNow();
    }

    private SessionBuilder builder() {
        return Links.SHM.builder().secret(secret).networkInterface("127.0.0.1");
    }

    private Future<?> serve(int ranks, int clients, Consumer<Intercommunicator> body) {
        return threads.submit(() -> builder().runLocal(ranks, session -> {
            try (Port port = session.rank() == 0 ? session.openPort() : null) {
                if (port != null) {
                    session.publish("sums", port.name());
                    portName.complete(port.name());
                }
                for (int client = 0; client < clients; client++) {
                    body.accept(session.world().accept(port, 0));
                }
            }
        }));
    }

    private static int count(Intercommunicator across) {
        int[] count = {0};
        across.allreduce(Span.of(new int[] {1}), Span.of(count), Reduction.SUM);
        across.disconnect();
        return count[0];
    }

    @Test
    void mergedJobsAreOneCommunicator() throws Exception {
        Consumer<Intercommunicator> body = across -> {
            Communicator all = across.merge(false);
            assertThat(all.rank()).isEqualTo(across.rank() + (across.size() == 2 ? 0 : 2));
            long[] sums = new long[100_000];
            Arrays.fill(sums, all.rank());
            all.allreduce(Span.of(sums), Reduction.SUM);
            assertThat(sums[sums.length - 1]).isEqualTo(10);
            assertThat(all.splitByHost().size()).isEqualTo(5);
            long[] counter = {0};
            try (Window window = all.createWindow(Span.of(counter))) {
                window.fence();
                window.accumulate(Span.of(new long[] {1}), Target.at(4, 0), Reduction.SUM);
                window.fence();
            }
            assertThat(counter[0]).isEqualTo(all.rank() == 4 ? 5 : 0);
        };
        Future<?> server = serve(2, 1, body);
        String name = portName.get();

        builder().runLocal(3, session -> body.accept(session.world().connect(session.rank() == 2 ? name : null, 2)));

        server.get();
    }

    @Test
    void aServerOutlivesClientsThatFailAfterTheyHaveDisconnected() throws Exception {
        Future<?> server = serve(2, 2, across -> assertThat(count(across)).isOne());
        portName.get();

        assertThatThrownBy(() -> builder().runLocal(1, session -> {
                    count(session.world().connect(session.lookUp("sums").orElseThrow(), 0));
                    throw new ArithmeticException("as planned");
                }))
                .hasMessage("as planned");
        try (Session alone = builder().open()) {
            assertThat(alone.lookUp("products")).isEmpty();
            assertThat(count(alone.world().connect(alone.lookUp("sums").orElseThrow(), 0)))
                    .isEqualTo(2);
            server.get();
            assertFails(Reason.JOIN_FAILED, () -> alone.world().connect(portName.get(), 0))
                    .hasMessageContaining("cannot be reached");
        }
    }

    @Test
    void aJobFailsWithOneThatItIsConnectedTo() throws Exception {
        Future<?> server = serve(1, 1, across -> {
            across.send(Span.EMPTY, 0, 0);
            assertFails(Reason.JOB_FAILED, () -> across.recv(Span.EMPTY, 0, 0))
                    .hasMessageContaining("rank 0 of another job");
        });

        assertThatThrownBy(() -> builder().runLocal(1, session -> {
                    session.world().connect(portName.get(), 0).recv(Span.EMPTY, 0, 0);
                    throw new ArithmeticException("as planned");
                }))
                .hasMessage("as planned");

        server.get();
    }

    @Test
    void aWrongSecretOrNameFailsAllTheCallersAndNotTheServer() throws Exception {
        Future<?> server = serve(1, 1, ConnectTest::count);
        String name = portName.get();

        builder().secret("a guess").runLocal(2, session -> {
            assertThat(session.lookUp("sums")).isEmpty();
            assertFails(Reason.JOIN_FAILED, () -> session.world().connect(name, 0))
                    .hasMessageContaining("both jobs need the same TANDEM_SECRET");
            assertFails(Reason.JOIN_FAILED, () -> session.world().connect("sums", 1))
                    .hasMessageContaining("not the name of a port");
        });
        builder()
                .runLocal(
                        1,
                        session -> assertThat(count(session.world().connect(name, 0)))
                                .isOne());

        server.get();
    }

    @Test
    void aNameLastsUntilItIsWithdrawnOrItsJobEnds() {
        try (Session reader = builder().open()) {
            try (Session writer = builder().open()) {
                writer.publish("one/../name", "first");
                writer.publish("other", "second");
                assertThat(reader.lookUp("one/../name")).contains("first");
                assertThat(List.of(writer.unpublish("one/../name"), writer.unpublish("one/../name")))
                        .containsExactly(true, false);
                assertThat(reader.lookUp("other")).contains("second");
            }
            assertThat(reader.lookUp("other")).isEmpty();
        }
    }

    @Test
    void connectGivesUpIfNobodyAccepts() {
        try (Session server = builder().open();
                Session client = builder().joinTimeout(Duration.ofMillis(50)).open();
                Port port = server.openPort()) {
            assertFails(Reason.JOIN_FAILED, () -> client.world().connect(port.name(), 0))
                    .hasMessageContaining("nobody accepted");
        }
    }
}
