package io.tandem.peers;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.session.Links;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The ways that only a fabric takes. The long profile runs the other suites over UCX too. */
class UcxTest {
    private static final int BYTES = 1_000_003;

    private static byte[] sample(int seed, int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    private static byte[] bytesOf(Span span) {
        byte[] bytes = new byte[(int) span.byteSize()];
        span.copyTo(Span.of(bytes));
        return bytes;
    }

    @Test
    void messagesPassBetweenPoolsAndArraysWhileThePoolDropsAndRegistersSlabs() {
        Tandem.builder().transport(Links.ucx()).poolLimit(2L * BYTES).runLocal(2, session -> {
            Communicator world = session.world();
            assertThat(session.linkTo(1 - world.rank())).isEqualTo("UCX");
            int seed = 0;
            for (int length : List.of(8, BYTES, 2 * BYTES)) {
                for (int pooledRanks = 0; pooledRanks < 4; pooledRanks++) {
                    try (PoolBuffer buffer = session.pool().acquire(length)) {
                        boolean pooled = (pooledRanks >> world.rank() & 1) == 1;
                        Span data = pooled ? buffer.span(ElementType.BYTE) : Span.of(new byte[length]);
                        byte[] expected = sample(++seed, length);
                        if (world.rank() == 0) {
                            Span.of(expected).copyTo(data);
                            world.send(data, 1, 0);
                        } else {
                            world.recv(data, 0, 0);
                            assertThat(bytesOf(data)).isEqualTo(expected);
                        }
                    }
                }
            }
        });
    }

    @Test
    void aPoolWindowIsWrittenAndReadByEveryPeer() {
        Tandem.builder().transport(Links.ucx()).runLocal(3, session -> {
            Communicator world = session.world();
            int next = (world.rank() + 1) % 3;
            try (Window window = world.allocateWindow(ElementType.BYTE, BYTES + 1)) {
                byte[] fetched = new byte[BYTES];
                window.fence();
                window.put(Span.of(sample(next, BYTES)), Target.at(next, 1));
                window.fence();
                window.get(Span.of(fetched), Target.at((next + 1) % 3, 1));
                window.fence();
                assertThat(fetched).isEqualTo(sample((next + 1) % 3, BYTES));
            }
        });
    }
}
