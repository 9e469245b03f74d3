package io.tandem.bench.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import io.tandem.cannon.Tensor;
import io.tandem.cannon.Torus;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerificationTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 7, 8, 29})
    void everyByteOfAPayloadIsChecked(int length) {
        byte[] message = new byte[length];
        Payload payload = Payload.of(3, 1, 2);
        payload.writeTo(Span.of(message));
        payload.verify(Span.of(message));
        for (int at = 0; at < length; at++) {
            byte[] damaged = message.clone();
            damaged[at] ^= 1;
            assertThatThrownBy(() -> payload.verify(Span.of(damaged))).hasMessageContaining("wrong data");
        }
        for (Payload other :
                List.of(Payload.of(4, 1, 2), Payload.of(3, 0, 2), Payload.of(3, 1, 3), Payload.of(3, 2, 1))) {
            assertThatThrownBy(() -> other.verify(Span.of(message))).hasMessageContaining("wrong data");
        }
    }

    static Stream<Operation> operations() {
        return Stream.of(
                new PingPong(),
                Streaming.BANDWIDTH,
                AllToAll.EVEN,
                AllToAll.UNEVEN,
                AllToAll.STARTED,
                new AllReduce(),
                new Broadcast());
    }

    @ParameterizedTest
    @MethodSource("operations")
    void operationThatStopsMovingDataGetsNoTime(Operation operation) {
        AtomicInteger measured = new AtomicInteger();
        assertThatThrownBy(() -> Tandem.runLocal(2, session -> {
                    int bytes = (int) operation.bufferBytes(16, 2);
                    Workload real =
                            operation.at(16, session.world(), Span.of(new byte[bytes]), Span.of(new byte[bytes]));
                    Sampler sampler = new Sampler(session.world(), 0);
                    sampler.measure(real, 0);
                    measured.incrementAndGet();
                    sampler.measure(new Idle(real), 0);
                }))
                .hasMessageContaining("wrong data");
        assertThat(measured).hasValue(2);
    }

    @Test
    void laterSendThatBringsNothingGetsNoTime() {
        Tandem.runLocal(2, session -> {
            Delivery delivery = new Delivery(session.world(), true, 64, 0);
            Span whole = Span.of(new byte[64]);
            Span part = session.rank() == 0 ? Span.EMPTY : Span.of(new byte[64]);
            delivery.write(whole);
            delivery.timeNs(delivery.bySending(whole, part), part);
            if (session.rank() == 0) {
                delivery.timeNs(() -> {}, part);
            } else {
                assertThatThrownBy(() -> delivery.timeNs(() -> {}, part)).hasMessageContaining("wrong data");
            }
        });
    }

    @Test
    void wrongProductGetsNoTime() {
        Tandem.runLocal(1, session -> {
            try (Torus torus = Torus.of(session.world());
                    Tensor ones = Tensor.zeros(torus, Shape.of(4, 4), Field.REAL);
                    Tensor product = Tensor.zeros(torus, Shape.of(4, 4), Field.REAL)) {
                ones.fill((_, _) -> 1);
                product.fill((_, _) -> 4);
                assertThat(CannonProducts.verify(ones, ones, product)).isLessThan(1e-14);
                product.fill((row, column) -> row == 1 && column == 2 ? 4.001 : 4);
                assertThatThrownBy(() -> CannonProducts.verify(ones, ones, product))
                        .hasMessageContaining("residual");
            }
        });
    }

    private record Idle(Workload real) implements Workload {
        @Override
        public void prepare(long round) {
            real.prepare(round);
        }

        @Override
        public void run() {}

        @Override
        public void verify(long round) {
            real.verify(round);
        }
    }
}
