package mpi;

import io.tandem.Message;
import io.tandem.PointToPoint;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.internal.dialect.TypedProbes;
import java.util.concurrent.atomic.AtomicInteger;

/** A communicator's messages, and the duplicate that carries the pieces of their {@link Parcel}s. Ranks are Tandem's. */
final class Wire {
    /** A ready send is a standard one. */
    enum Mode {
        STANDARD,
        BUFFERED,
        SYNCHRONOUS
    }

    private final PointToPoint messages;
    private final PointToPoint pieces;
    private final Runnable close;

    /** The communicator itself, and each receive that has yet to ask for its pieces. */
    private final AtomicInteger users = new AtomicInteger(1);

    Wire(PointToPoint messages, PointToPoint pieces, Runnable close) {
        this.messages = messages;
        this.pieces = pieces;
        this.close = close;
    }

    PointToPoint messages() {
        return messages;
    }

    TypedProbes probes() {
        return (TypedProbes) messages;
    }

    PointToPoint pieces() {
        return pieces;
    }

    /** @param deferred whether the data may change before the send is finished */
    Transfer send(Mode mode, Slice data, int destination, int tag, boolean deferred) {
        if (mode == Mode.BUFFERED) {
            Backlog.requireBufferFor(data);
        }
        Sending sending = new Sending(data);
        if (mode == Mode.BUFFERED || (mode == Mode.STANDARD && Backlog.admits(sending.bytes()))) {
            Backlog.add(sending.detach().start(this, destination, tag, false));
            return new Transfer.Done(Status.empty());
        }
        return (deferred ? sending.detach() : sending).start(this, destination, tag, mode == Mode.SYNCHRONOUS);
    }

    /** @param deferred whether the program goes on, and may use the array, before the receive is finished */
    Transfer receive(Slice into, int source, int tag, boolean deferred) {
        return into.holdsObjects()
                ? new ObjectReceiving(this, into, source, tag, deferred)
                : new Receiving(this, into, source, tag, deferred);
    }

    Status recv(Slice into, int source, int tag) {
        if (into.growing() != null) {
            Message message = messages.mprobe(source, tag);
            byte[] bytes = new byte[Math.toIntExact(message.status().bytes())];
            message.recv(Span.of(bytes));
            into.fill(Span.of(bytes));
            return Status.received(message.status(), into);
        }
        if (into.isPlain() && !into.holdsObjects()) {
            return Status.received(messages.recv(into.span(), source, tag), into);
        }
        Transfer receiving = receive(into, source, tag, false);
        try {
            return receiving.finish();
        } catch (TandemException e) {
            // After an interrupt, it would swallow the next message.
            receiving.cancel();
            throw e;
        }
    }

    void retain() {
        users.incrementAndGet();
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            close.run();
        }
    }
}
