package mpi;

import io.tandem.Intercommunicator;
import io.tandem.Pending;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A communicator between two groups. A rank that a call names is one of the remote group, and a collective has a count
 * for each of those, except that {@code reduceScatter} deals to the local group. Each group receives what the other sends.
 *
 * <p>In a collective with a root, the root gives {@code MPI.ROOT}, the rest of its group give {@code MPI.PROC_NULL}, and
 * the other group gives the root's rank. A collective without a root cannot work in place.
 */
public final class Intercomm extends Comm {
    private static @Nullable Intercomm parent;

    /** Makes a null communicator if none is given. */
    Intercomm(@Nullable Intercommunicator intercommunicator) {
        super(CommState.between(intercommunicator));
    }

    /** Wraps one of Tandem's own intercommunicators, as {@link Intracomm#of} does a communicator. */
    public static Intercomm of(Intercommunicator intercommunicator) {
        return new Intercomm(Objects.requireNonNull(intercommunicator));
    }

    /** Returns the way to the ranks that spawned this job. It {@link #isNull} if none did, or once it is disconnected. */
    public static synchronized Intercomm getParent() throws MPIException {
        Environment environment = Environment.running();
        if (parent == null) {
            parent = new Intercomm(environment.session().parent().orElse(null));
            parent.name = "MPI_COMM_PARENT";
        }
        return parent;
    }

    /** Returns Tandem's own intercommunicator. The two share their messages and collectives. */
    public Intercommunicator toIntercommunicator() throws MPIException {
        return state.across();
    }

    /** Returns the number of ranks in the other group. */
    public int getRemoteSize() throws MPIException {
        return state.across().remoteSize();
    }

    /** Returns the other group, in rank order. */
    public Group getRemoteGroup() throws MPIException {
        return state.remoteGroup();
    }

    /**
     * Returns a communicator of both groups.
     *
     * @param high whether this rank's group comes second. If both say the same, the one that spawned or accepted is first.
     */
    public Intracomm merge(boolean high) throws MPIException {
        Intercommunicator both = state.across();
        return parentOf(new Intracomm(state.errors.call(() -> both.merge(high))));
    }

    @Override
    public Intercomm dup() throws MPIException {
        return originalOf(new Intercomm(state.errors.call(state.across()::duplicate)), null);
    }

    @Override
    public Intercomm iDup() throws MPIException {
        Pending<Intercommunicator> pending = state.errors.call(state.across()::iduplicate);
        Intercomm duplicate = originalOf(new Intercomm(pending.value()), null);
        duplicate.createdBy(request(pending.request()));
        return duplicate;
    }

    @Override
    public Intercomm dupWithInfo(Info info) throws MPIException {
        return originalOf(new Intercomm(state.errors.call(state.across()::duplicate)), info);
    }

    @Override
    public Intercomm clone() {
        return Handles.unchecked(this::dup);
    }
}
