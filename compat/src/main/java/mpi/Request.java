package mpi;

import io.tandem.TandemException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has started. The wait or test that finds it done makes the request null, or inactive if it is a
 * {@link Prequest}. Waits and tests take such a request as done, with the empty status; those for any or some skip it.
 *
 * <p>Where one of several requests has failed, a call for all or some throws {@code ERR_IN_STATUS}, with the request's
 * own exception as the cause. After {@code ERR_PENDING} or {@code ERR_PROC_FAILED_PENDING} the request is still active.
 */
public sealed class Request implements Freeable permits Prequest {
    private final ErrorScope errors;
    private io.tandem.@Nullable Request active;

    Request(io.tandem.@Nullable Request active, ErrorScope errors) {
        this.active = active;
        this.errors = errors;
    }

    /** Makes the request null. Its operation goes on, as it does if the request is simply dropped. */
    @Override
    public void free() throws MPIException {
        active = null;
    }

    /** Returns whether the request has been completed or freed. A persistent one is null only once freed. */
    public final boolean isNull() {
        return active == null && !isPersistent();
    }

    /** Withdraws a receive that has not matched. It must still be completed, and its status tells whether this worked. */
    public final void cancel() throws MPIException {
        if (isNull()) {
            throw errors.raise(MPI.ERR_REQUEST, "a null request cannot be cancelled");
        }
        io.tandem.Request request = active;
        if (request != null) {
            errors.run(request::cancel);
        }
    }

    /** Waits until the operation is done. */
    public final void waitFor() throws MPIException {
        complete();
    }

    /** Waits until the operation is done, and returns its status. */
    public final Status waitStatus() throws MPIException {
        return new Status(complete());
    }

    /** Completes the request if its operation is done, and returns whether it was. */
    public final boolean test() throws MPIException {
        if (!poll()) {
            return false;
        }
        complete();
        return true;
    }

    /** As {@link #test}, returning the status, or null if the operation is not done. */
    public final @Nullable Status testStatus() throws MPIException {
        return poll() ? waitStatus() : null;
    }

    /** As {@link #testStatus}, but the request stays as it is. */
    public final @Nullable Status getStatus() throws MPIException {
        io.tandem.Request request = active;
        if (request == null) {
            return new Status();
        }
        return poll() ? new Status(request.status()) : null;
    }

    /** Completes one request and returns its index, or {@code UNDEFINED} if none is active. */
    public static int waitAny(@Nullable Request[] requests) throws MPIException {
        return waitAnyStatus(requests).getIndex();
    }

    /** As {@link #waitAny}, returning a status that has the index. */
    public static Status waitAnyStatus(@Nullable Request[] requests) throws MPIException {
        ActiveRequests active = new ActiveRequests(requests);
        active.awaitAny(false);
        return Objects.requireNonNull(active.completeFirst());
    }

    /** Completes one request that is done and returns its index, or {@code UNDEFINED} if there is none. */
    public static int testAny(@Nullable Request[] requests) throws MPIException {
        Status status = testAnyStatus(requests);
        return status == null ? MPI.UNDEFINED : status.getIndex();
    }

    /** As {@link #waitAnyStatus}, but returns null instead of waiting. */
    public static @Nullable Status testAnyStatus(@Nullable Request[] requests) throws MPIException {
        ActiveRequests active = new ActiveRequests(requests);
        active.testAny(false);
        return active.completeFirst();
    }

    /** Completes every request. */
    public static void waitAll(@Nullable Request[] requests) throws MPIException {
        completeAll(requests, null);
    }

    /** Completes every request, and returns their statuses in the same order. */
    public static Status[] waitAllStatus(@Nullable Request[] requests) throws MPIException {
        Status[] statuses = new Status[requests.length];
        completeAll(requests, statuses);
        return statuses;
    }

    /** Completes every request if all are done, and otherwise none. Returns whether they were. */
    public static boolean testAll(@Nullable Request[] requests) throws MPIException {
        return testAllStatus(requests) != null;
    }

    /** As {@link #waitAllStatus}, but returns null instead of waiting. */
    public static Status @Nullable [] testAllStatus(@Nullable Request[] requests) throws MPIException {
        ActiveRequests active = new ActiveRequests(requests);
        return active.testAll() ? waitAllStatus(requests) : null;
    }

    /** Waits for one request, completes all that are done and returns their indices, or null if none is active. */
    public static int @Nullable [] waitSome(@Nullable Request[] requests) throws MPIException {
        return indicesOf(waitSomeStatus(requests));
    }

    /** As {@link #waitSome}, returning statuses that have the indices. */
    public static Status @Nullable [] waitSomeStatus(@Nullable Request[] requests) throws MPIException {
        ActiveRequests active = new ActiveRequests(requests);
        active.awaitAny(true);
        return active.completeDone();
    }

    /** As {@link #waitSome}, but returns no indices instead of waiting. */
    public static int @Nullable [] testSome(@Nullable Request[] requests) throws MPIException {
        return indicesOf(testSomeStatus(requests));
    }

    /** As {@link #testSome}, returning statuses that have the indices. */
    public static Status @Nullable [] testSomeStatus(@Nullable Request[] requests) throws MPIException {
        ActiveRequests active = new ActiveRequests(requests);
        active.testAny(true);
        return active.completeDone();
    }

    boolean isPersistent() {
        return false;
    }

    final ErrorScope errors() {
        return errors;
    }

    final io.tandem.@Nullable Request active() {
        return active;
    }

    final void activate(io.tandem.Request request) {
        active = request;
    }

    final io.tandem.Status complete() throws MPIException {
        io.tandem.Request request = active;
        if (request == null) {
            return io.tandem.Status.EMPTY;
        }
        try {
            io.tandem.Status status = request.await();
            active = null;
            return status;
        } catch (RuntimeException e) {
            return completeAfter(e, request);
        }
    }

    private io.tandem.Status completeAfter(RuntimeException failedWait, io.tandem.Request request) throws MPIException {
        if (!request.isDone()) {
            throw stillPending(failedWait);
        }
        // It may have succeeded just after the wait ended, so only asking again tells.
        active = null;
        try {
            return request.await();
        } catch (RuntimeException e) {
            throw errors.raise(FileFaults.classified(e));
        }
    }

    /** Completes each request even if some fail, so that none is left holding its buffer. */
    static void completeAll(@Nullable Request[] requests, Status @Nullable [] statuses) throws MPIException {
        MPIException failure = null;
        for (int i = 0; i < requests.length; i++) {
            Request request = requests[i];
            try {
                io.tandem.Status status = request == null ? io.tandem.Status.EMPTY : request.complete();
                if (statuses != null) {
                    statuses[i] = new Status(status, i);
                }
            } catch (MPIException e) {
                if (failure == null) {
                    failure = inStatus(i, e);
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    static MPIException inStatus(int index, MPIException e) {
        return new MPIException(MPI.ERR_IN_STATUS, "request " + index + " failed with " + e.getMessage(), e);
    }

    /** Moves data once and returns whether the operation is done, leaving its failure for {@link #complete}. */
    final boolean poll() throws MPIException {
        io.tandem.Request request = active;
        try {
            return request == null || request.test();
        } catch (RuntimeException e) {
            if (request != null && request.isDone()) {
                return true;
            }
            throw stillPending(e);
        }
    }

    /** For a wait that was interrupted, or a receive from any source that has heard of a death. */
    private MPIException stillPending(RuntimeException cause) {
        boolean death = cause instanceof TandemException e && e.reason() == TandemException.Reason.PEER_FAILED;
        return errors.raise(death ? new Fault(MPI.ERR_PROC_FAILED_PENDING, cause) : cause);
    }

    private static int @Nullable [] indicesOf(Status @Nullable [] statuses) {
        if (statuses == null) {
            return null;
        }
        int[] indices = new int[statuses.length];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = statuses[i].getIndex();
        }
        return indices;
    }
}
