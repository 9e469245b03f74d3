package io.tandem.values.internal.exchange;

import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.values.Incoming;
import io.tandem.values.Received;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking receive. Its head is an ordinary receive, which keeps MPI's order of matching. The parts are asked for by a thread
 * that waits for it, or else by a callback, since their sender may be blocked while this rank does something else.
 */
public final class Receipt<T extends @Nullable Object> implements Incoming<T> {
    private final Messages messages;
    private final Post post;
    private final Type type;
    private final byte[] head;
    private final Request request;
    private volatile boolean ended;
    private @Nullable Fetch fetch;
    private @Nullable Letter letter;
    private @Nullable RuntimeException failure;
    private @Nullable Received<T> received;

    private Receipt(Messages messages, Post post, Type type, int source, int tag) {
        this.messages = messages;
        this.post = post;
        this.type = type;
        head = new byte[Head.MOST_BYTES];
        request = post.front.irecv(Span.of(head), source, tag);
    }

    static <T extends @Nullable Object> Receipt<T> start(Messages messages, Post post, Type type, int source, int tag) {
        post.hold();
        try {
            return new Receipt<>(messages, post, type, source, tag);
        } catch (RuntimeException e) {
            post.release();
            throw e;
        }
    }

    /** Has the parts fetched as soon as the head arrives. */
    void watch() {
        var _ = request.toFuture().whenComplete((_, _) -> {
            if (request.isDone()) {
                var _ = afterHead();
            } else {
                // A wildcard has met a death, and may yet match.
                messages.unwatched.add(this);
            }
        });
    }

    public static int awaitAny(List<? extends Incoming<?>> receives) {
        Request[] requests = new Request[receives.size()];
        for (int i = 0; i < requests.length; i++) {
            requests[i] = ((Receipt<?>) receives.get(i)).request;
        }
        return Request.awaitAny(requests);
    }

    @Override
    public T await() {
        for (Request next = advance(); next != null; next = advance()) {
            try {
                next.await();
            } catch (TandemException e) {
                Waits.throwIfPending(next, e);
            }
        }
        return outcome().value();
    }

    @Override
    public T await(Duration timeout) {
        long startNs = System.nanoTime();
        for (Request next = advance(); next != null; next = advance()) {
            try {
                next.await(next.equals(request) ? timeout : timeout.minusNanos(System.nanoTime() - startNs));
            } catch (TandemException e) {
                boolean ofPart = !next.equals(request) && e.reason() == TandemException.Reason.TIMED_OUT;
                Waits.throwIfPending(
                        next,
                        ofPart ? new TandemException(e.reason(), what() + " was not done within " + timeout, e) : e);
            }
        }
        return outcome().value();
    }

    @Override
    public boolean test() {
        for (Request next = advance(); next != null; next = advance()) {
            try {
                if (!next.test()) {
                    return false;
                }
            } catch (TandemException e) {
                Waits.throwIfPending(next, e);
            }
        }
        return true;
    }

    @Override
    public int source() {
        return request.status().source();
    }

    @Override
    public int tag() {
        return request.status().tag();
    }

    @Override
    public boolean cancel() {
        return request.cancel();
    }

    @Override
    public CompletableFuture<T> toFuture() {
        return request.toFuture()
                .thenCompose(_ -> afterHead())
                .thenApply(_ -> outcome().value());
    }

    private String what() {
        return "rank " + post.front.rank() + "'s receive of a value from rank " + source();
    }

    /** Takes each further step as the one before it ends. Completes normally even if the receive fails. */
    private CompletableFuture<?> afterHead() {
        Request next = advance();
        return next == null
                ? CompletableFuture.completedFuture(true)
                : next.toFuture().handle((_, _) -> true).thenCompose(_ -> afterHead());
    }

    /** Returns a request to wait for, or null if the receive has ended. Then it takes no lock, which a codec may hold. */
    private @Nullable Request advance() {
        return ended ? null : step();
    }

    private synchronized @Nullable Request step() {
        if (ended || !request.isDone()) {
            return ended ? null : request;
        }
        try {
            Status status = Waits.finish(request);
            if (status.cancelled()) {
                throw new CancellationException("the receive of a value was cancelled");
            }
            if (Head.isSlip(head)) {
                fetch = fetch == null ? new Fetch(post, head, status) : fetch;
                Request next = fetch.advance();
                if (next != null) {
                    return next;
                }
            }
            letter = fetch == null ? Head.letter(head, (int) status.bytes()) : fetch.letter();
        } catch (RuntimeException e) {
            failure = e;
        } catch (Error e) {
            failure = Letter.failure(what() + " failed", e);
        }
        fetch = null;
        ended = true;
        messages.unwatched.remove(this);
        post.release();
        return null;
    }

    private synchronized Received<T> outcome() {
        if (received == null && failure == null) {
            try {
                received = messages.open(Objects.requireNonNull(letter), type, request.status());
            } catch (RuntimeException e) {
                failure = e;
            }
            letter = null;
        }
        if (failure != null) {
            throw failure;
        }
        return Objects.requireNonNull(received);
    }
}
