package mpi;

import io.tandem.TandemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A send or receive that has started. It is active until a wait or test reports its end, and only then is a receive's array
 * changed. Calls on an array of requests skip those that are null or not active, and leave the array as it is.
 */
public class Request extends Collected {
    private volatile @Nullable Transfer transfer;

    Request(@Nullable Transfer transfer) {
        this.transfer = transfer;
    }

    /** Waits for the end. An interrupt ends only the wait. */
    public Status Wait() {
        Transfer active = take();
        return active == null ? MPI.EMPTY_STATUS : Calls.get("Wait", () -> finish(active));
    }

    /** As {@link #Wait} if that would not wait, and else returns null. */
    public @Nullable Status Test() {
        return Calls.get("Test", () -> ended(new Request[] {this}, false).length > 0) || !isActive() ? Wait() : null;
    }

    /** Withdraws a receive that has not met a message. The status of a later wait tells whether that worked. */
    public void Cancel() {
        Transfer active = transfer;
        if (active != null) {
            Calls.run("Cancel", active::cancel);
        }
    }

    /** Returns whether the end has been reported, or the request freed. */
    public boolean Is_null() {
        return !isActive();
    }

    /** Forgets the request. A send still arrives. */
    @Override
    public void Free() {
        transfer = null;
    }

    /** Waits for one request, whose place is the status's {@code index}. That is undefined if none is active. */
    public static Status Waitany(@Nullable Request[] requests) {
        int[] ended = Calls.get("Waitany", () -> ended(requests, true));
        if (ended.length > 0) {
            return report(requests, ended[0]);
        }
        Status none = Status.empty();
        none.index = MPI.UNDEFINED;
        return none;
    }

    /** As {@link #Waitany} if a request has ended, and else returns null. */
    public static @Nullable Status Testany(@Nullable Request[] requests) {
        int[] ended = Calls.get("Testany", () -> ended(requests, false));
        return ended.length > 0 ? report(requests, ended[0]) : null;
    }

    /** Waits for all requests, even if one fails. A null request has a null status. */
    public static @Nullable Status[] Waitall(@Nullable Request[] requests) {
        @Nullable
        Status[] statuses = new Status[Calls.get("Waitall", () -> Calls.entries(requests, 0, "requests").length)];
        MPIException failure = null;
        for (int i = 0; i < requests.length; i++) {
            Request request = requests[i];
            try {
                statuses[i] = request == null ? null : request.isActive() ? report(requests, i) : MPI.EMPTY_STATUS;
            } catch (MPIException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return statuses;
    }

    /** As {@link #Waitall} if that would not wait, and else returns null and changes nothing. */
    public static @Nullable Status @Nullable [] Testall(@Nullable Request[] requests) {
        int ended = Calls.get("Testall", () -> ended(requests, false).length);
        long active = Arrays.stream(requests)
                .filter(request -> request != null && request.isActive())
                .count();
        return ended == active ? Waitall(requests) : null;
    }

    /** Waits for one request, and returns the statuses of all that have ended: of none if none is active. */
    public static Status[] Waitsome(@Nullable Request[] requests) {
        return report(requests, Calls.get("Waitsome", () -> ended(requests, true)));
    }

    /** As {@link #Waitsome}, without waiting. */
    public static Status[] Testsome(@Nullable Request[] requests) {
        return report(requests, Calls.get("Testsome", () -> ended(requests, false)));
    }

    void activate(Transfer started) {
        transfer = started;
    }

    private Status finish(Transfer active) {
        try {
            return active.finish();
        } catch (TandemException e) {
            if (e.reason() == TandemException.Reason.INTERRUPTED) {
                transfer = active;
            }
            throw e;
        }
    }

    private boolean isActive() {
        return transfer != null;
    }

    private synchronized @Nullable Transfer take() {
        Transfer active = transfer;
        transfer = null;
        return active;
    }

    private static Status[] report(@Nullable Request[] requests, int[] indices) {
        return Arrays.stream(indices).mapToObj(index -> report(requests, index)).toArray(Status[]::new);
    }

    private static Status report(@Nullable Request[] requests, int index) {
        Status status = Calls.present(requests[index], "the request").Wait();
        status.index = index;
        return status;
    }

    /** Moves data once, or until an active request has ended. Returns the places of all that have. */
    private static int[] ended(@Nullable Request[] requests, boolean waits) {
        int[] ended = new int[Calls.entries(requests, 0, "requests").length];
        for (boolean moved = false; ; moved = true) {
            List<io.tandem.Request> pending = new ArrayList<>();
            int count = 0;
            for (int i = 0; i < requests.length; i++) {
                Request request = requests[i];
                Transfer active = request == null ? null : request.transfer;
                io.tandem.Request part = active == null ? null : active.pending();
                if (part != null) {
                    pending.add(part);
                } else if (active != null) {
                    ended[count++] = i;
                }
            }
            if (pending.isEmpty() || (waits ? count > 0 : moved)) {
                return Arrays.copyOf(ended, count);
            }
            io.tandem.Request[] parts = pending.toArray(new io.tandem.Request[0]);
            var _ = waits ? io.tandem.Request.awaitAny(parts) : io.tandem.Request.testAny(parts);
        }
    }
}
