package io.tandem.values.internal.exchange;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.values.Incoming;
import io.tandem.values.Received;
import io.tandem.values.ValueException;
import io.tandem.values.internal.format.Format;
import io.tandem.values.internal.format.Parcel;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values between two ranks. */
public final class Messages {
    private final Post post;
    private final Format format;
    final Unwatched unwatched = new Unwatched();

    public Messages(Post post, Format format) {
        this.post = post;
        this.format = format;
    }

    public void send(@Nullable Object value, int destination, int tag) {
        Letter letter = seal(value, destination, tag);
        if (Head.holds(letter)) {
            post.front.send(Span.of(Head.of(letter)), destination, tag);
            return;
        }
        Waits.finish(start(letter, destination, tag, false));
    }

    public Request isend(@Nullable Object value, int destination, int tag) {
        Letter letter = seal(value, destination, tag);
        // One request has to stand for all, but only the user's own arrays need watching.
        return start(letter, destination, tag, Letter.lends(letter)).getLast();
    }

    private List<Request> start(Letter letter, int destination, int tag, boolean trailer) {
        post.hold();
        try {
            List<Request> sends = post.start(letter, post.front, destination, tag, trailer);
            // The peer may be waiting for its own large send, as this rank is about to.
            if (sends.size() > 1 && Request.testAny(sends.getLast()) < 0) {
                unwatched.watchAll();
            }
            return sends;
        } finally {
            post.release();
        }
    }

    public <T extends @Nullable Object> Received<T> recv(Type type, int source, int tag) {
        byte[] head = new byte[Head.MOST_BYTES];
        Status status;
        Letter letter;
        post.hold();
        try {
            status = post.front.recv(Span.of(head), source, tag);
            letter = post.complete(head, status);
        } finally {
            post.release();
        }
        return open(letter, type, status);
    }

    public <T extends @Nullable Object> Incoming<T> irecv(Type type, int source, int tag) {
        Receipt<T> receipt = Receipt.start(this, post, type, source, tag);
        unwatched.add(receipt);
        return receipt;
    }

    private Letter seal(@Nullable Object value, int destination, int tag) {
        try {
            return new Letter.Delivery(format.encode(value));
        } catch (Throwable e) {
            ValueException failure = Letter.failure(
                    "rank " + post.front.rank() + " cannot send its value to rank " + destination + " with tag " + tag,
                    e);
            post.front.isend(Span.of(Head.of(new Letter.Regret(failure.getMessage()))), destination, tag);
            throw failure;
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The format checks the type, and a null is the sender's.
    <T extends @Nullable Object> Received<T> open(Letter letter, Type type, Status status) {
        if (status.source() == Communicator.NULL_RANK) {
            return new Received<>(null, status.source(), status.tag());
        }
        Parcel parcel = Letter.open(letter);
        try {
            return new Received<>((T) format.decode(parcel, type), status.source(), status.tag());
        } catch (Throwable e) {
            throw Letter.failure(
                    "rank " + post.front.rank() + " cannot receive the value of rank " + status.source() + " with tag "
                            + status.tag() + " as " + type.getTypeName(),
                    e);
        }
    }
}
