package io.tandem.ucx.internal;

import io.tandem.transport.internal.Bytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A link's move from its socket to UCX, which it makes once UCX has carried a message. So a pair whose cards cannot reach
 * each other stays on TCP, and so does one of which only one rank has UCX. Both ends do the same:
 *
 * <pre>
 * socket  OFFER(my number for you) + worker's address  ──►   or REFUSAL + reason
 * UCX     HELLO                                        ──►   once the other's OFFER has come
 * socket  SWITCH                                       ──►   once its HELLO or SWITCH has; later frames go by UCX
 * </pre>
 */
final class Changeover {
    /** An error of UCX usually means that the peer has died or failed, of which its socket or its job has the better report. */
    private static final long GRACE_NS = TimeUnit.SECONDS.toNanos(1);

    private final UcxFabric fabric;
    private final Worker worker;
    private final int peer;
    private final Consumer<Note> say;

    /** Null before the peer's offer, and after {@link #disconnect}. */
    @Nullable
    Connection connection;

    /** Why UCX cannot be used, or no longer. */
    @Nullable
    String fault;

    boolean heardHello;
    boolean switching;
    boolean peerHasSwitched;
    boolean shutDown;
    private boolean peerHasOffered;
    private long faultAtNs;

    Changeover(UcxFabric fabric, Worker worker, int peer, Consumer<Note> say) {
        this.fabric = fabric;
        this.worker = worker;
        this.peer = peer;
        this.say = say;
    }

    void begin(@Nullable String obstacle) {
        if (obstacle == null) {
            say.accept(Note.of(Note.Kind.OFFER, peer, 0, worker.address));
        } else {
            refuse(obstacle);
        }
    }

    void hearOffer(long ownNumberThere, byte[] address) {
        peerHasOffered = true;
        if (shutDown || fault != null) {
            return;
        }
        try {
            connection = new Connection(fabric, worker, new Endpoint(worker, peer, address, ownNumberThere), say);
            connection.outbound.offer(Note.of(Note.Kind.HELLO).header(), Bytes.NONE, 0, 0);
            connection.outbound.flush();
        } catch (IOException e) {
            refuse(String.valueOf(e.getMessage()));
        }
    }

    void switchIfProven() {
        if ((heardHello || peerHasSwitched) && connection != null && fault == null && !switching && !shutDown) {
            switching = true;
            say.accept(Note.of(Note.Kind.SWITCH));
        }
    }

    /** Until then a fault only leaves the link on its socket. */
    boolean isPastReturn() {
        return switching || peerHasSwitched;
    }

    /** Returns why it has not happened, which is nothing if the peer has made no offer. */
    String obstacle() {
        if (fault != null) {
            return fault;
        }
        return peerHasOffered ? "no message has come through UCX" : "";
    }

    void noteFault(@Nullable String cause) {
        if (fault == null && cause != null) {
            fault = cause;
            faultAtNs = System.nanoTime();
        }
    }

    boolean isGraceOver() {
        return System.nanoTime() - faultAtNs > GRACE_NS;
    }

    void disconnect() {
        Connection open = connection;
        connection = null;
        if (open != null) {
            open.close();
        }
    }

    private void refuse(String cause) {
        noteFault(cause);
        say.accept(Note.of(Note.Kind.REFUSAL, 0, 0, cause.getBytes(StandardCharsets.UTF_8)));
    }
}
