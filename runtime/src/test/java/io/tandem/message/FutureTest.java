package io.tandem.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.session.Cue;
import io.tandem.session.Links;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A request seen as a future, under every policy. */
@ParameterizedClass
@EnumSource(Policy.class)
record FutureTest(Policy policy) {
    @Test
    void waitingForAFutureOrOneChainedFromItMovesTheData() {
        byte[] data = Samples.bytes(Samples.LARGE);
        Links.TCP.under(policy).runLocal(2, session -> {
            Communicator world = session.world();
            int peer = 1 - world.rank();
            List<Function<CompletableFuture<Status>, Callable<Status>>> waits = List.of(
                    future -> future::join,
                    future -> future::get,
                    future -> () -> future.get(1, TimeUnit.MINUTES),
                    future -> future.thenApply(Function.identity()).thenApplyAsync(Function.identity())::join);
            for (Function<CompletableFuture<Status>, Callable<Status>> wait : waits) {
                byte[] received = new byte[data.length];
                CompletableFuture<Status> sent =
                        world.isend(Span.of(data), peer, 0).toFuture();
                Status status = wait.apply(
                                world.irecv(Span.of(received), peer, 0).toFuture())
                        .call();
                assertThat(status).isEqualTo(new Status(peer, 0, data.length, false));
                assertThat(received).isEqualTo(data);
                assertThat(sent.join()).isEqualTo(Status.EMPTY);
            }
        });
    }

    @Test
    void aCallbackRunsOutsideTheEngineAndSoMayCommunicate() {
        Links.run(Links.IN_PROCESS.under(policy), world -> {
            CompletableFuture<Long> answer = world.irecv(Span.EMPTY, 0, 0)
                    .toFuture()
                    .thenApply(_ -> {
                        assertThat(Thread.currentThread().getName()).isNotIn("tandem-async", "tandem-dedicated");
                        world.send(Samples.of(42), 0, 1);
                        return Samples.receive(world, 0, 1);
                    });
            world.send(Span.EMPTY, 0, 0);
            assertThat(answer.join()).isEqualTo(42);
        });
    }

    @Test
    void aCallbackThatBlocksStallsNoMessage() {
        Cue entered = new Cue();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        Links.run(Links.IN_PROCESS.under(policy), world -> {
            Request first = world.irecv(Span.EMPTY, 0, 0);
            CompletableFuture<Boolean> callback = first.toFuture().thenApply(_ -> {
                entered.give();
                return released.join();
            });
            world.send(Span.EMPTY, 0, 0);
            first.await();
            entered.await();
            world.send(Samples.of(1), 0, 1);
            released.complete(Samples.receive(world, 0, 1) == 1);
            assertThat(callback.join()).isTrue();
        });
    }

    @Test
    void aFutureFailsAsItsRequestDoes() {
        Links.run(Links.IN_PROCESS.under(policy), world -> {
            Request receive = world.irecv(Span.EMPTY, 0, 0);
            CompletableFuture<Status> early = receive.toFuture();
            world.send(Samples.of(1), 0, 0);
            assertThatThrownBy(early::join)
                    .cause()
                    .isInstanceOf(TandemException.class)
                    .hasMessageContaining("8 bytes");
            assertThat(receive.toFuture()).isCompletedExceptionally();
        });
    }

    @Test
    void aTimeoutOrAnInterruptLeavesTheFuturePending() {
        Links.run(Links.IN_PROCESS.under(policy), world -> {
            CompletableFuture<Status> future = world.irecv(Span.EMPTY, 0, 0).toFuture();
            assertThatThrownBy(() -> future.get(3, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            Thread.currentThread().interrupt();
            assertThatThrownBy(future::get).isInstanceOf(InterruptedException.class);

            world.send(Span.EMPTY, 0, 0);
            assertThat(future.get()).isEqualTo(new Status(0, 0, 0, false));
        });
    }
}
