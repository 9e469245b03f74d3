package mpi;

import io.tandem.Communicator;
import io.tandem.Grid;
import io.tandem.Pending;
import java.nio.Buffer;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A communicator within one group of ranks, such as {@link MPI#COMM_WORLD}. */
public sealed class Intracomm extends Comm permits CartComm, GraphComm {
    /** Makes a predefined communicator, to which {@code Init} gives its state. */
    Intracomm(String name) {
        super(CommState.BEFORE_INIT);
        this.name = name;
    }

    /** Makes a null communicator if none is given. */
    Intracomm(@Nullable Communicator communicator) {
        super(CommState.of(communicator));
    }

    /**
     * Wraps one of Tandem's own communicators, which needs no {@link MPI#Init}. The two share one message space and one
     * order of collectives, and {@link #free} closes it.
     */
    public static Intracomm of(Communicator communicator) {
        return new Intracomm(Objects.requireNonNull(communicator));
    }

    @Override
    public Intracomm dup() throws MPIException {
        return originalOf(alike(state.errors.call(state.open()::duplicate)), null);
    }

    @Override
    public Intracomm iDup() throws MPIException {
        Pending<Communicator> pending = state.errors.call(state.open()::iduplicate);
        Intracomm duplicate = originalOf(alike(pending.value()), null);
        duplicate.createdBy(request(pending.request()));
        return duplicate;
    }

    @Override
    public Intracomm dupWithInfo(Info info) throws MPIException {
        return originalOf(alike(state.errors.call(state.open()::duplicate)), info);
    }

    @Override
    public Intracomm clone() {
        return Handles.unchecked(this::dup);
    }

    /**
     * Returns the communicator of the ranks that gave this colour, ordered by key and then by present rank. For the colour
     * {@code UNDEFINED} it is null.
     */
    public final Intracomm split(int colour, int key) throws MPIException {
        requireOpen();
        if (colour < 0 && colour != MPI.UNDEFINED) {
            throw state.errors.raise(MPI.ERR_ARG, "colour " + colour + " is negative");
        }
        return derive(whole -> part(whole, colour, key));
    }

    /** As {@link #split}, by host for {@link #TYPE_SHARED}. A rank that gives {@code UNDEFINED} gets a null result. */
    public final Intracomm splitType(int splitType, int key, Info info) throws MPIException {
        requireOpen();
        if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
            throw state.errors.raise(MPI.ERR_ARG, "split type " + splitType + " is neither TYPE_SHARED nor UNDEFINED");
        }
        return derive(whole -> {
            try (Communicator host = whole.splitByHost()) {
                return part(host, splitType, key);
            }
        });
    }

    /**
     * Returns a communicator of the group's ranks, which is null if this rank is not one of them. All ranks call this,
     * with the same group or with groups that share no member.
     */
    public final Intracomm create(Group group) throws MPIException {
        return derive(whole -> {
            io.tandem.Group members = Group.membersOf(group, whole.group());
            int place = members.rankOf(whole.session().rank());
            // Ranks of different jobs do not agree on world ranks.
            return part(whole, place < 0 ? MPI.UNDEFINED : whole.group().rankOf(members.worldRank(0)), place);
        });
    }

    /** As {@link #create}, but only the members need to call it. The tag tells apart calls made at the same time. */
    public final Intracomm createGroup(Group group, int tag) throws MPIException {
        requireOpen();
        if (tag < 0) {
            throw state.badTag(tag);
        }
        return derive(whole -> new Intracomm(
                whole.create(Group.membersOf(group, whole.group()), tag).orElse(null)));
    }

    /**
     * Arranges the first ranks in a grid, in row-major order. The result is null on ranks that it has no place for.
     *
     * @param periods for each dimension, whether it wraps around
     * @param reorder ignored, as the standard allows
     */
    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
        return derive(whole -> new CartComm(
                Grid.create(whole, dims, CartComm.flags(periods, dims.length)).orElse(null)));
    }

    /**
     * Makes the first ranks the nodes of a graph, which all ranks give alike. The result is null on the others.
     *
     * @param index for each node, how many edges leave it and the nodes before it
     * @param edges the neighbours of node 0, then those of node 1, and so on
     * @param reorder ignored, as the standard allows
     */
    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) throws MPIException {
        return derive(whole -> Graphs.whole(whole, index, edges));
    }

    /**
     * Makes a graph of all the edges that the ranks give, which need not be their own.
     *
     * @param degrees for each source, how many of the destinations and weights are its own
     */
    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, int[] weights, Info info, boolean reorder)
            throws MPIException {
        return derive(whole -> Graphs.distributed(whole, sources, degrees, destinations, weights));
    }

    /** As the other {@code createDistGraph}, without weights. */
    public final GraphComm createDistGraph(int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return derive(whole -> Graphs.distributed(whole, sources, degrees, destinations, null));
    }

    /** Makes a graph in which each rank names those that it receives from and sends to, in the order of its blocks. */
    public final GraphComm createDistGraphAdjacent(
            int[] sources, int[] sourceWeights, int[] destinations, int[] destWeights, Info info, boolean reorder)
            throws MPIException {
        return derive(whole -> Graphs.adjacent(whole, sources, sourceWeights, destinations, destWeights));
    }

    /** As the other {@code createDistGraphAdjacent}, without weights. */
    public final GraphComm createDistGraphAdjacent(int[] sources, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return derive(whole -> Graphs.adjacent(whole, sources, destinations));
    }

    /**
     * Has the launcher start a new job, which finds these ranks in {@link Intercomm#getParent}. Of the first four
     * arguments, only the root's count.
     *
     * @param command {@code java} or a path to it, with that command's words in {@code argv}; or a class's name, with the
     *     program's arguments
     * @param info its key {@code host} names one or more of the launcher's hosts, with commas between them
     * @param errcodes if given, gets {@code SUCCESS} for each new rank, or else {@code ERR_SPAWN} throughout
     */
    public final Intercomm spawn(
            @Nullable String command,
            String @Nullable [] argv,
            int maxprocs,
            @Nullable Info info,
            int root,
            int @Nullable [] errcodes)
            throws MPIException {
        return Meetings.spawn(this, root, errcodes, () -> Commands.one(command, argv, maxprocs, info));
    }

    /** As {@link #spawn}, for several programs that make one world. The attribute {@code APPNUM} tells them apart. */
    public final Intercomm spawnMultiple(
            String @Nullable [] commands,
            String @Nullable [][] argv,
            int @Nullable [] maxprocs,
            Info @Nullable [] info,
            int root,
            int @Nullable [] errcodes)
            throws MPIException {
        return Meetings.spawn(this, root, errcodes, () -> Commands.several(commands, argv, maxprocs, info));
    }

    /** Waits for another group to {@link #connect} to a port that the root has opened. Only the root's name counts. */
    public final Intercomm accept(@Nullable String port, int root) throws MPIException {
        return Meetings.accept(this, root, port);
    }

    /** As the other {@code accept}. No hint has an effect. */
    public final Intercomm accept(@Nullable String port, Info info, int root) throws MPIException {
        return accept(port, root);
    }

    /** Joins a group that calls {@link #accept}. Another job needs the same secret. Only the root's name counts. */
    public final Intercomm connect(@Nullable String port, int root) throws MPIException {
        return Meetings.connect(this, root, port);
    }

    /** As the other {@code connect}. No hint has an effect. */
    public final Intercomm connect(@Nullable String port, Info info, int root) throws MPIException {
        return connect(port, root);
    }

    /** Starts to listen on this rank, and returns the name for {@link #accept} and {@link #connect}. */
    public static String openPort() throws MPIException {
        return Ports.open();
    }

    /** As the other {@code openPort}. No hint has an effect. */
    public static String openPort(Info info) throws MPIException {
        return openPort();
    }

    /** Stops listening at a port that this rank has opened. Groups that are connected stay so. */
    public static void closePort(String name) throws MPIException {
        Ports.close(name);
    }

    /** Lets jobs with the same secret find a port by {@link #lookupName}, until this job ends. */
    public static void publishName(String service, String port) throws MPIException {
        Ports.publish(service, port);
    }

    /** As the other {@code publishName}. No hint has an effect. */
    public static void publishName(String service, Info info, String port) throws MPIException {
        publishName(service, port);
    }

    /** Undoes a {@link #publishName} of the same service and port. */
    public static void unpublishName(String service, String port) throws MPIException {
        Ports.unpublish(service, port);
    }

    /** As the other {@code unpublishName}. No hint has an effect. */
    public static void unpublishName(String service, Info info, String port) throws MPIException {
        unpublishName(service, port);
    }

    /** Returns the port that is published for a service. Fails with {@code ERR_NAME} if there is none yet. */
    public static String lookupName(String service) throws MPIException {
        return Ports.lookUp(service);
    }

    /** As the other {@code lookupName}. No hint has an effect. */
    public static String lookupName(String service, Info info) throws MPIException {
        return lookupName(service);
    }

    /** Gives rank p the combination of the vectors of ranks 0 to p. */
    public void scan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        state.blocking().scan(sendbuf, recvbuf, count, type, op);
    }

    /** A scan in place. */
    public void scan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        state.blocking().scan(null, buf, count, type, op);
    }

    /** Gives rank p the combination of the vectors of ranks 0 to p - 1, and rank 0 nothing. */
    public void exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        state.blocking().exScan(sendbuf, recvbuf, count, type, op);
    }

    /** An exScan in place. */
    public void exScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        state.blocking().exScan(null, buf, count, type, op);
    }

    /** Starts a scan. */
    public Request iScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return request(state.starting().scan(sendbuf, recvbuf, count, type, op));
    }

    /** Starts a scan in place. */
    public Request iScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return request(state.starting().scan(null, buf, count, type, op));
    }

    /** Starts an exScan. */
    public Request iExScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return request(state.starting().exScan(sendbuf, recvbuf, count, type, op));
    }

    /** Starts an exScan in place. */
    public Request iExScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return request(state.starting().exScan(null, buf, count, type, op));
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return iScan((Object) sendbuf, recvbuf, count, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iScan((Object) buf, count, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iExScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return iExScan((Object) sendbuf, recvbuf, count, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iExScan((Object) buf, count, type, op);
    }

    /** Returns a communicator with this one's topology. */
    Intracomm alike(Communicator duplicate) {
        return new Intracomm(duplicate);
    }

    private <C extends Intracomm> C derive(Function<Communicator, C> maker) throws MPIException {
        Communicator whole = state.open();
        return parentOf(state.errors.call(() -> maker.apply(whole)));
    }

    private static Intracomm part(Communicator whole, int colour, int key) {
        Communicator part = whole.split(colour, key);
        if (colour == MPI.UNDEFINED) {
            part.close();
            return new Intracomm((Communicator) null);
        }
        return new Intracomm(part);
    }
}
