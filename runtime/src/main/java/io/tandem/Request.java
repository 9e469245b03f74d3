package io.tandem;

import io.tandem.internal.engine.Requests;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * An operation that has started. It owns its buffers until it is done, and goes on if the request is dropped. A request
 * stays done: asking again gives the same answer.
 *
 * <p>A wait that is interrupted or passes its deadline throws {@link TandemException} and leaves the request pending.
 * Requests that are awaited together must belong to one session. Only Tandem implements this interface.
 */
public interface Request {
    /** Returns whether the operation has succeeded, failed or been cancelled. Moves no data and never throws. */
    boolean isDone();

    /**
     * Moves data once, if the policy lets callers, and returns whether the operation is done.
     *
     * @throws TandemException if it failed
     */
    boolean test();

    /**
     * Waits until the operation is done.
     *
     * @throws TandemException if it failed
     */
    Status await();

    /** As {@link #await()}, for at most {@code timeout}. */
    Status await(Duration timeout);

    /**
     * Returns the status of a request that is done, even one that failed.
     *
     * @throws IllegalStateException if it is pending
     */
    Status status();

    /**
     * Withdraws a receive that has not matched a message. Nothing else can be cancelled.
     *
     * @return whether the request is now done, with a status that says it was cancelled
     */
    boolean cancel();

    /**
     * Returns a future of the status. Its callbacks never run on a thread that is moving data. {@code get} and {@code
     * join}, on it and on futures chained from it, move data as {@link #await()} does. Those made by the static {@code
     * allOf} and {@code anyOf} cannot, so under the {@code caller} policy use {@link #awaitAll} instead.
     */
    CompletableFuture<Status> toFuture();

    /** Waits until all are done, and only then throws the first failure among them. */
    static void awaitAll(Request... requests) {
        Requests.awaitAll(requests, null);
    }

    /** As {@link #awaitAll(Request...)}. */
    static void awaitAll(List<? extends Request> requests) {
        awaitAll(requests.toArray(new Request[0]));
    }

    /** As {@link #awaitAll(Request...)}, for at most {@code timeout}. */
    static void awaitAll(Duration timeout, Request... requests) {
        Requests.awaitAll(requests, timeout);
    }

    /** Waits until one is done and returns its index, or -1 if none was given. Its {@code await} gives the outcome. */
    static int awaitAny(Request... requests) {
        return Requests.awaitAny(requests, null);
    }

    /** As {@link #awaitAny(Request...)}, for at most {@code timeout}. */
    static int awaitAny(Duration timeout, Request... requests) {
        return Requests.awaitAny(requests, timeout);
    }

    /** Waits until one is done and returns the indices of all that are. Their {@code await} gives the outcomes. */
    static int[] awaitSome(Request... requests) {
        Requests.awaitAny(requests, null);
        return Requests.allDone(requests);
    }

    /** As {@link #awaitSome(Request...)}, for at most {@code timeout}. */
    static int[] awaitSome(Duration timeout, Request... requests) {
        Requests.awaitAny(requests, timeout);
        return Requests.allDone(requests);
    }

    /** Moves data once and returns whether all are done. If they are, throws the first failure among them. */
    static boolean testAll(Request... requests) {
        return Requests.testAll(requests);
    }

    /** Moves data once and returns the index of a request that is done, or -1. */
    static int testAny(Request... requests) {
        Requests.progress(requests);
        return Requests.firstDone(requests);
    }

    /** Moves data once and returns the indices of the requests that are done. */
    static int[] testSome(Request... requests) {
        Requests.progress(requests);
        return Requests.allDone(requests);
    }
}
