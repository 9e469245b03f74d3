package io.tandem.message;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.session.Links;
import java.lang.foreign.Arena;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An arena that is closed under a request fails that request, and lets nobody take its data for good. */
@ParameterizedClass
@EnumSource(Links.class)
record ClosedArenaTest(Links links) {
    private static final int LARGE = 16 << 20;

    @ParameterizedTest
    @ValueSource(ints = {64, LARGE})
    void aReceiveFailsAlone(int bytes) {
        links.run(2, world -> {
            Request lost;
            try (Arena arena = Arena.ofShared()) {
                lost = world.irecv(Span.of(arena.allocate(bytes)), 1 - world.rank(), 0);
            }
            world.barrier();
            world.send(Span.of(new byte[bytes]), 1 - world.rank(), 0);
            assertFails(Reason.ARENA_CLOSED, lost::await);
            world.barrier();
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSendFailsWithItsReceive(boolean intoPool) {
        links.run(
                world -> {
                    Request lost;
                    try (Arena arena = Arena.ofShared()) {
                        lost = world.isend(Span.of(arena.allocate(LARGE)), 1, 0);
                    }
                    world.barrier();
                    assertFails(Reason.ARENA_CLOSED, lost::await);
                    world.barrier();
                },
                world -> {
                    try (PoolBuffer buffer = world.session().pool().acquire(LARGE)) {
                        Span into = intoPool ? buffer.span(ElementType.BYTE) : Span.of(new byte[LARGE]);
                        world.barrier();
                        assertFails(Reason.ARENA_CLOSED, () -> world.recv(into, 0, 0))
                                .hasMessageContaining("sender");
                        world.barrier();
                    }
                });
    }

    @Test
    void aSendThatIsUnderWayIsWholeOrFails() {
        links.run(
                world -> {
                    Request send;
                    try (Arena arena = Arena.ofShared()) {
                        send = world.isend(Span.of(arena.allocate(LARGE).fill((byte) 7)), 1, 0);
                        world.barrier();
                    }
                    var _ = catchThrowable(send::await);
                    world.barrier();
                },
                world -> {
                    byte[] received = new byte[LARGE];
                    Request receive = world.irecv(Span.of(received), 0, 0);
                    world.barrier();
                    if (catchThrowable(receive::await) instanceof TandemException e) {
                        assertThat(e.reason()).isEqualTo(Reason.ARENA_CLOSED);
                    } else {
                        assertThat(IntStream.range(0, LARGE)
                                        .filter(i -> received[i] != 7)
                                        .count())
                                .isZero();
                    }
                    world.barrier();
                });
    }

    @ParameterizedTest
    @ValueSource(ints = {8, LARGE})
    void aCollectiveFailsAndItsCommunicatorGoesOn(int bytes) {
        links.run(
                world -> {
                    Request lost;
                    try (Arena arena = Arena.ofShared()) {
                        lost = world.start().allreduce(Span.of(arena.allocate(bytes)), Reduction.MAX);
                    }
                    world.send(Span.EMPTY, 1, 0);
                    assertFails(Reason.ARENA_CLOSED, lost::await);
                    world.barrier();
                },
                world -> {
                    world.recv(Span.EMPTY, 0, 0);
                    // It succeeds if all that it needs had left in time.
                    if (catchThrowable(() -> world.allreduce(Span.of(new byte[bytes]), Reduction.MAX))
                            instanceof TandemException e) {
                        assertThat(e.reason()).isEqualTo(Reason.ARENA_CLOSED);
                    }
                    world.barrier();
                });
    }

    @Test
    void aWindowWithoutItsArenaRefusesAccesses() {
        links.run(2, world -> {
            Window window;
            try (Arena arena = Arena.ofShared()) {
                window = world.createWindow(Span.of(arena.allocate(8)));
            }
            try (window) {
                window.fence();
                window.put(Span.of(new byte[8]), Target.at(1 - world.rank(), 0));
                assertFails(Reason.ACCESS_REFUSED, window::fence);
            }
        });
    }
}
