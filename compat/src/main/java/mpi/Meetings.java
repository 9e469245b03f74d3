package mpi;

import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.Spawn;
import io.tandem.TandemException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates the calls that make an {@link Intercomm}. Each is collective, with arguments that only one rank reads. */
final class Meetings {
    private Meetings() {}

    static Intercomm spawn(Comm comm, int root, int @Nullable [] errcodes, Supplier<List<Spawn>> programs)
            throws MPIException {
        Communicator parents = comm.state.open();
        int[] codes = errcodes == null ? new int[0] : errcodes;
        try {
            Intercomm children = meet(
                    comm,
                    root,
                    MPI.ERR_SPAWN,
                    programs,
                    given -> parents.spawn(root, given == null ? new Spawn[0] : given.toArray(new Spawn[0])));
            Arrays.fill(codes, 0, Math.min(codes.length, children.state.peers), MPI.SUCCESS);
            return children;
        } catch (MPIException e) {
            Arrays.fill(codes, MPI.ERR_SPAWN);
            throw e;
        }
    }

    static Intercomm accept(Comm comm, int root, @Nullable String port) throws MPIException {
        Communicator server = comm.state.open();
        return meet(comm, root, MPI.ERR_PORT, () -> Ports.find(port), given -> server.accept(given, root));
    }

    static Intercomm connect(Comm comm, int root, @Nullable String port) throws MPIException {
        Communicator client = comm.state.open();
        return meet(comm, root, MPI.ERR_PORT, () -> Ports.requireName(port), given -> client.connect(given, root));
    }

    static Intercomm join(Comm local, int leader, Comm bridge, int remoteLeader, int tag) throws MPIException {
        Communicator own = local.state.open();
        if (leader < 0 || leader >= local.state.size) {
            throw local.state.badRank("local leader", leader);
        }
        return meet(
                local,
                leader,
                MPI.ERR_ARG,
                () -> bridge.state.asBridge(remoteLeader, tag),
                given -> own.createIntercommunicator(leader, given, remoteLeader, tag));
    }

    /**
     * @param argument makes the root's argument
     * @param call is given null on the other ranks
     */
    private static <A> Intercomm meet(
            Comm comm, int root, int errorClass, Supplier<A> argument, Function<@Nullable A, Intercommunicator> call)
            throws MPIException {
        A given = comm.state.errors.call(() -> comm.state.isRoot(root)) ? atRoot(comm, argument, call) : null;
        return comm.parentOf(
                new Intercomm(comm.state.errors.call(() -> Fault.unreachedAs(errorClass, () -> call.apply(given)))));
    }

    /** A root whose argument is wrong still makes the call, without it, so that the others fail instead of waiting. */
    private static <A> A atRoot(Comm comm, Supplier<A> argument, Function<@Nullable A, Intercommunicator> call)
            throws MPIException {
        try {
            return comm.state.errors.call(argument);
        } catch (MPIException mistake) {
            try {
                var _ = call.apply(null);
            } catch (TandemException _) {
                // The mistake is its cause.
            }
            throw mistake;
        }
    }
}
