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

    void awaitAny() throws MPIException {
        try {
            io.tandem.Request.awaitAny(operations);
        } catch (RuntimeException e) {
            throw request(0).errors().raise(e);
        }
    }

    void progress() throws MPIException {
        try {
            io.tandem.Request.testAny(operations);
        } catch (RuntimeException e) {
            throw request(0).errors().raise(e);
        }
    }

    boolean areAllDone() {
        for (io.tandem.Request operation : operations) {
            if (!operation.isDone()) {
                return false;
            }
        }
        return true;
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

    private Request request(int active) {
        return Objects.requireNonNull(all[indices[active]]);
    }
}
