package io.tandem.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.session.Links;
import io.tandem.transport.internal.Network;
import java.lang.reflect.Field;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A peer finds a rank's memory withdrawn before it hears why. Its error must give the cause all the same. */
@EnabledOnOs(OS.LINUX)
class WithdrawnMemoryTest {
    private static final int BYTES = 256 * 1024;
    private static final int GO_ON = 1;

    private final CompletableFuture<TandemException> receiveFailure = new CompletableFuture<>();

    @Test
    void aRefusedCopyFailsWithTheJobsCause() {
        Throwable thrown = catchThrowableOfType(
                IllegalStateException.class,
                () -> refuseACopyThen(_ -> {
                    throw new IllegalStateException("the disk is full");
                }));

        assertThat(thrown).hasMessage("the disk is full");
        assertThat(receiveFailure.resultNow().reason()).isEqualTo(Reason.JOB_FAILED);
        assertThat(receiveFailure.resultNow()).hasMessageContaining("the disk is full");
    }

    @Test
    void aRefusedCopyFailsOnceThePeerHasSaidGoodbye() {
        refuseACopyThen(Session::close);

        assertThat(receiveFailure.resultNow().reason()).isEqualTo(Reason.PEER_CLOSED);
    }

    private void refuseACopyThen(Consumer<Session> sendersEnd) {
        Links.SHM.builder().runLocal(2, session -> {
            Communicator world = session.world();
            if (session.rank() == 0) {
                try (PoolBuffer buffer = session.pool().acquire(BYTES)) {
                    networkOf(session).withdrawMemory();
                    Request _ = world.isend(buffer.span(ElementType.BYTE), 1, 0);
                    outlastTheRendezvous(world);
                    world.recv(Span.EMPTY, 1, GO_ON);
                }
                sendersEnd.accept(session);
            } else {
                Request receive = world.irecv(Span.of(new byte[BYTES]), 0, 0);
                outlastTheRendezvous(world);
                assertThat(receive.isDone()).isFalse();
                world.send(Span.EMPTY, 0, GO_ON);
                receiveFailure.complete(catchThrowableOfType(TandemException.class, receive::await));
            }
        });
    }

    /** Frames keep their order, and a rendezvous takes three. */
    private static void outlastTheRendezvous(Communicator world) {
        for (int i = 0; i < 4; i++) {
            world.barrier();
        }
    }

    private static Network networkOf(Session session) throws ReflectiveOperationException {
        Field network = session.getClass().getDeclaredField("network");
        network.setAccessible(true);
        return (Network) network.get(session);
    }
}
