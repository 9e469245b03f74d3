package io.tandem.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static io.tandem.PointToPoint.NULL_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import io.tandem.Communicator;
import io.tandem.Message;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mistake that shows in the call fails there, names the value, and starts nothing. */
class RefusalTest {
    private final Session session = Tandem.open();
    private final Communicator world = session.world();
    private final Span span = Samples.of(0);

    @AfterEach
    void nothingWasSentOrPosted() {
        try (session) {
            world.send(Samples.of(77), 0, 0);
            assertThat(world.probe(ANY_SOURCE, ANY_TAG, Threads.PATIENCE).tag()).isZero();
            assertThat(Samples.receive(world, ANY_SOURCE, ANY_TAG)).isEqualTo(77);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1, -3, Integer.MAX_VALUE})
    void aDestinationOutsideTheCommunicator(int rank) {
        assertRefused(sends(span, rank, 0), "destination " + rank, "0 to 0");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -3, Integer.MIN_VALUE})
    void aSourceOutsideTheCommunicator(int rank) {
        assertRefused(receives(span, rank, 0), "source " + rank, "0 to 0");
        assertRefused(probes(rank, 0), "source " + rank, "0 to 0");
    }

    @Test
    void aNegativeTag() {
        assertRefused(sends(span, 0, ANY_TAG), "tag -1");
        assertRefused(sends(span, NULL_RANK, -7), "tag -7");
        assertRefused(receives(span, 0, -2), "tag -2");
        assertRefused(probes(0, -2), "tag -2");
    }

    @Test
    void aCountThatIsNegativeOrTooLarge() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.send(Span.of(new int[4], 0, -3), 0, 0))
                .withMessageContaining("-3");
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> world.irecv(Span.of(new int[4], 0, 17), 0, 0))
                .withMessageContaining("17");
    }

    @Test
    void aReadOnlyTarget() {
        assertRefused(receives(Span.of(ByteBuffer.allocate(8).asReadOnlyBuffer()), 0, 0), "read-only");
        assertRefused(receives(Span.of(Arena.ofAuto().allocate(8).asReadOnly()), 0, 0), "read-only");
    }

    @Test
    void theInPlacePlaceholder() {
        assertRefused(sends(Span.IN_PLACE, 0, 0), "IN_PLACE");
        assertRefused(receives(Span.IN_PLACE, 0, 0), "IN_PLACE");
    }

    @Test
    void overlappingBuffersInSendrecv() {
        int[] both = new int[3];
        assertRefused(
                List.of(() -> world.sendrecv(Span.of(both, 0, 2), 0, 0, Span.of(both, 1, 2), 0, 0)), "sendrecvInPlace");
    }

    @Test
    void confinedMemoryInANonblockingCall() {
        world.send(Samples.of(5), 0, 1);
        Message claimed = world.mprobe(0, 1);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = arena.allocate(8);
            for (Span confined : List.of(Span.of(memory), Span.of(memory.asByteBuffer()))) {
                assertRefused(
                        List.of(
                                () -> world.isend(confined, 0, 0),
                                () -> world.issend(confined, 0, 0),
                                () -> world.irecv(confined, 0, 0),
                                () -> claimed.irecv(confined)),
                        "Arena.ofShared()",
                        "pool");
            }
        }
        assertThat(claimed.recv(span).bytes()).isEqualTo(8);
    }

    @Test
    void memoryWhoseArenaIsClosed() {
        Span freed;
        try (Arena arena = Arena.ofShared()) {
            freed = Span.of(arena.allocate(8));
        }
        assertThat(Stream.concat(sends(freed, 0, 0).stream(), receives(freed, 0, 0).stream()))
                .allSatisfy(call ->
                        assertThatIllegalStateException().isThrownBy(call).withMessageContaining("closed"));
    }

    private List<ThrowingCallable> sends(Span data, int destination, int tag) {
        return List.of(
                () -> world.send(data, destination, tag),
                () -> world.ssend(data, destination, tag),
                () -> world.isend(data, destination, tag),
                () -> world.issend(data, destination, tag),
                () -> world.sendrecv(data, destination, tag, Samples.of(0), 0, 0),
                () -> world.sendrecvInPlace(data, destination, tag, 0, 0));
    }

    private List<ThrowingCallable> receives(Span into, int source, int tag) {
        return List.of(
                () -> world.recv(into, source, tag),
                () -> world.irecv(into, source, tag),
                () -> world.sendrecv(Samples.of(0), 0, 0, into, source, tag),
                () -> world.sendrecvInPlace(into, 0, 0, source, tag));
    }

    private List<ThrowingCallable> probes(int source, int tag) {
        return List.of(
                () -> world.probe(source, tag),
                () -> world.iprobe(source, tag),
                () -> world.mprobe(source, tag),
                () -> world.improbe(source, tag));
    }

    private static void assertRefused(List<ThrowingCallable> calls, String... named) {
        assertThat(calls)
                .allSatisfy(call ->
                        assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(named));
    }
}
