package io.tandem.internal.session;

import io.tandem.Message;
import io.tandem.PointToPoint;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.internal.dialect.TypedProbes;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.engine.Requests;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.Messenger;
import io.tandem.internal.message.Prober;
import java.time.Duration;
import java.util.Optional;

/** Passes each call between two ranks to the part that serves it. */
interface Messaging extends PointToPoint, TypedProbes {
    /** Returns the context whose members these calls name. */
    Context context();

    Messenger messenger();

    Prober prober();

    @Override
    default void send(Span data, int destination, int tag) {
        messenger().send(data, destination, tag, false);
    }

    @Override
    default void ssend(Span data, int destination, int tag) {
        messenger().send(data, destination, tag, true);
    }

    @Override
    default Request isend(Span data, int destination, int tag) {
        return messenger().isend(data, destination, tag, false);
    }

    @Override
    default Request issend(Span data, int destination, int tag) {
        return messenger().isend(data, destination, tag, true);
    }

    @Override
    default Status recv(Span into, int source, int tag) {
        return messenger().recv(into, source, tag);
    }

    @Override
    default Request irecv(Span into, int source, int tag) {
        return messenger().irecv(into, source, tag);
    }

    @Override
    default Status sendrecv(Span data, int destination, int sendTag, Span into, int source, int receiveTag) {
        return messenger().sendrecv(data, destination, sendTag, into, source, receiveTag);
    }

    @Override
    default Status sendrecvInPlace(Span data, int destination, int sendTag, int source, int receiveTag) {
        return messenger().sendrecvInPlace(data, destination, sendTag, source, receiveTag);
    }

    @Override
    default Status probe(int source, int tag) {
        return prober().describe(source, tag);
    }

    @Override
    default Status probe(int source, int tag, Duration timeout) {
        return prober().await(source, tag, false, Requests.nanosOf(timeout)).status();
    }

    @Override
    default Optional<Status> iprobe(int source, int tag) {
        return prober().look(source, tag, false).map(Message::status);
    }

    @Override
    default Message mprobe(int source, int tag) {
        return prober().await(source, tag, true, Driver.FOREVER);
    }

    @Override
    default Message mprobe(int source, int tag, Duration timeout) {
        return prober().await(source, tag, true, Requests.nanosOf(timeout));
    }

    @Override
    default Optional<Message> improbe(int source, int tag) {
        return prober().look(source, tag, true).map(Message.class::cast);
    }

    @Override
    default Envelope probeTyped(int source, int tag) {
        return prober().await(source, tag, false, Driver.FOREVER).envelope();
    }

    @Override
    default Optional<Envelope> iprobeTyped(int source, int tag) {
        return prober().look(source, tag, false).map(Prober.Found::envelope);
    }
}
