package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The requests of an array that are neither null nor inactive, for the waits and tests that choose among them. */
final class ActiveRequests {
    private final @Nullable Request[] all;
    private final int[] indices;
    private final io.tandem.Request[] operations;

    ActiveRequests(@Nullable Request[] all) {
        this.all = all;
        indices = new int[all.length];
        io.tandem.Request[] found = new io.tandem.Request[all.length];
        int count = 0;
        for (int i = 0; i < all.length; i++) {
            Request request = all[i];
            io.tandem.Request operation = request == null ? null : request.active();
            if (operation != null) {
                indices[count] = i;
                found[count++] = operation;
            }
        }
        operations = count == found.length ? found : Arrays.copyOf(found, count);
    }

    /**
     * Waits until one is done, unless none is active.
     *
     * @param several whether the call is one for some or all, which wraps a request's exception
     */
    void awaitAny(boolean several) throws MPIException {
        while (operations.length > 0 && !isAnyDone(firstReady(true), several)) {
            Thread.onSpinWait();
        }
    }

    void testAny(boolean several) throws MPIException {
        isAnyDone(firstReady(false), several);
    }

    boolean testAll() throws MPIException {
        int[] ready;
        try {
            ready = io.tandem.Request.testSome(operations);
        } catch (RuntimeException e) {
            throw request(0).errors().raise(e);
        }
        boolean allDone = ready.length == operations.length;
        for (int active : ready) {
            allDone &= poll(active, true);
        }
        return allDone;
    }

    /** Returns the status of the first that is done, null if all are pending, or the empty one if none is active. */
    @Nullable
    Status completeFirst() throws MPIException {
        for (int i = 0; i < operations.length; i++) {
            if (operations[i].isDone()) {
                return new Status(request(i).complete(), indices[i]);
            }
        }
        return operations.length == 0 ? new Status(io.tandem.Status.EMPTY, MPI.UNDEFINED) : null;
    }

    /** Returns the statuses of those that are done, or null if none is active. */
    Status @Nullable [] completeDone() throws MPIException {
        if (operations.length == 0) {
            return null;
        }
        @Nullable Request[] done = new Request[all.length];
        List<Status> statuses = new ArrayList<>();
        for (int i = 0; i < operations.length; i++) {
            if (operations[i].isDone()) {
                done[indices[i]] = request(i);
                statuses.add(new Status(operations[i].status(), indices[i]));
            }
        }
        Request.waitAll(done);
        return statuses.toArray(new Status[0]);
    }

    /** A request is ready if it is done, or if it is a receive from any source that has a death to report. */
    private int firstReady(boolean wait) throws MPIException {
        try {
            return wait ? io.tandem.Request.awaitAny(operations) : io.tandem.Request.testAny(operations);
        } catch (RuntimeException e) {
            throw request(0).errors().raise(e);
        }
    }

    /** Reports a death only if none is done, so that it starves no other request. */
    private boolean isAnyDone(int firstReady, boolean several) throws MPIException {
        if (firstReady < 0) {
            return false;
        }
        for (int i = firstReady; i < operations.length; i++) {
            if (operations[i].isDone()) {
                return true;
            }
        }
        return poll(firstReady, several);
    }

    private boolean poll(int active, boolean several) throws MPIException {
        try {
            return operations[active].isDone() || request(active).poll();
        } catch (MPIException e) {
            throw several ? Request.inStatus(indices[active], e) : e;
        }
    }

    private Request request(int active) {
        return Objects.requireNonNull(all[indices[active]]);
    }
}
