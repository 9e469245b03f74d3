package io.tandem.values.internal.exchange;

import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.values.Incoming;
import io.tandem.values.Received;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking receive. Its head is an ordinary receive, which keeps MPI's order of matching. The parts are fetched by a thread
 * that waits for it, or else by a virtual one, since their sender may be blocked while this rank does something else.
 */
public final class Receipt<T extends @Nullable Object> implements Incoming<T> {
    private final Messages messages;
    private final Post post;
    private final Type type;
    private final byte[] head;
    private final Request request;
    private final AtomicBoolean claimed = new AtomicBoolean();

    /** Completes normally even if the receive fails. */
    private final CompletableFuture<@Nullable Void> fetched = new CompletableFuture<>();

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
        if (!claimed.get()) {
            var _ = request.toFuture().whenComplete((_, _) -> fetchWithoutWaiting());
        }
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
        request.await();
        fetch();
        fetched.join();
        return outcome().value();
    }

    @Override
    public T await(Duration timeout) {
        long startNs = System.nanoTime();
        request.await(timeout);
        fetchWithoutWaiting();
        try {
            fetched.get(TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - startNs), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new TandemException(TandemException.Reason.TIMED_OUT, what() + " was not done within " + timeout, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TandemException(TandemException.Reason.INTERRUPTED, what() + " was interrupted", e);
        } catch (ExecutionException e) {
            throw new AssertionError(e);
        }
        return outcome().value();
    }

    @Override
    public boolean test() {
        if (request.test()) {
            fetchWithoutWaiting();
        }
        return fetched.isDone();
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
        watch();
        return request.toFuture()
                .thenCompose(_ -> fetched)
                .thenApply(_ -> outcome().value());
    }

    private String what() {
        return "rank " + post.front.rank() + "'s receive of a value from rank " + source();
    }

    private void fetchWithoutWaiting() {
        if (!Head.isSlip(head)) {
            fetch();
        } else if (claimed.compareAndSet(false, true)) {
            Thread.ofVirtual().name("tandem-value").start(this::fetchClaimed);
        }
    }

    private void fetch() {
        if (claimed.compareAndSet(false, true)) {
            fetchClaimed();
        }
    }

    private void fetchClaimed() {
        try {
            if (Waits.finish(request).cancelled()) {
                throw new CancellationException("the receive of a value was cancelled");
            }
            letter = post.complete(head, request.status());
        } catch (RuntimeException e) {
            failure = e;
        } catch (Error e) {
            failure = Letter.failure(what() + " failed", e);
        } finally {
            post.release();
            fetched.complete(null);
        }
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
