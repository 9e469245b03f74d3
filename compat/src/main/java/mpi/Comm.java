package mpi;

import static mpi.CollectiveCalls.IN_PLACE;

import io.tandem.Communicator;
import io.tandem.Topology;
import java.nio.Buffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of ranks with a message space of its own. It is an {@link Intracomm} or an {@link Intercomm}. All its
 * ranks must make the same collective calls in the same order, and those that make a communicator are collective. In a
 * call between two ranks the peer may be {@code PROC_NULL}, and then nothing moves.
 */
public abstract class Comm extends NamedHandle implements Freeable, Cloneable {
    // This file is only Open MPI's list of calls. PointToPointCalls and CollectiveCalls translate them.

    /** For {@link Intracomm#splitType}: the ranks of one host. */
    public static final int TYPE_SHARED = 0;

    /** Replaced only in the predefined communicators, by {@code Init}. */
    CommState state;

    private @Nullable Request creation;

    Comm(CommState state) {
        super(Attributes.Owner.COMMUNICATOR);
        this.state = state;
    }

    /** Returns the number of ranks, which for an {@link Intercomm} are those of its own group. */
    public int getSize() throws MPIException {
        state.messages();
        return state.size;
    }

    /** Returns this rank's number, from 0. */
    public int getRank() throws MPIException {
        state.messages();
        return state.rank;
    }

    /** Returns the members, in rank order. */
    public Group getGroup() throws MPIException {
        return state.group();
    }

    /** Returns Tandem's own communicator for an {@link Intracomm}. The two share their messages and collectives. */
    public Communicator toCommunicator() throws MPIException {
        return state.open();
    }

    @Override
    public void free() throws MPIException {
        if (this == MPI.COMM_WORLD || this == MPI.COMM_SELF) {
            throw requireOpen().raise(MPI.ERR_COMM, name + " is predefined and cannot be freed");
        }
        state.free();
    }

    /** Returns whether the communicator has been freed, or was made without a place for this rank. */
    public boolean isNull() {
        return state.isNull();
    }

    /** Ends the whole job, with {@code errorcode} as its exit code. Without the launcher, fails the job and throws. */
    public void abort(int errorcode) throws MPIException {
        state.abort(errorcode);
    }

    /** Returns a predefined attribute such as {@code TAG_UB}, a copy of a value that was set, or null. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return state.attribute(keyval, attributes);
    }

    /** Returns a communicator of the same ranks, topology, attributes and hints, whose messages never meet this one's. */
    public abstract Comm dup() throws MPIException;

    /** Starts a {@link #dup}. The result may be used once its {@link #getRequest} is done. */
    public abstract Comm iDup() throws MPIException;

    /** As {@link #dup}, with other hints. */
    public abstract Comm dupWithInfo(Info info) throws MPIException;

    /** As {@link #dup}, with an unchecked exception. */
    @Override
    public abstract Comm clone();

    /** Returns the request of the {@link #iDup} that made this communicator, or null if none did. */
    public final @Nullable Request getRequest() {
        return creation;
    }

    /** Waits for all ranks to call this, and frees the communicator. Jobs that share no other may then fail apart. */
    public final void disconnect() throws MPIException {
        state.disconnect();
        free();
    }

    /** Returns whether this is an {@link Intercomm}. */
    public final boolean isInter() throws MPIException {
        requireOpen();
        return state.hasTwoGroups;
    }

    /**
     * Joins two groups that share no rank. All ranks of both call this. This communicator must hold both leaders, and
     * counts only at them, as do {@code remoteLeader} and {@code tag}.
     *
     * @param localComm this rank's group, whose error handler applies and is inherited
     * @param localLeader a rank of {@code localComm}
     * @param remoteLeader the other group's leader, as a rank of this communicator
     */
    public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
            throws MPIException {
        return Meetings.join(localComm, localLeader, this, remoteLeader, tag);
    }

    /** Returns {@code CART}, {@code GRAPH}, {@code DIST_GRAPH}, or {@code UNDEFINED} if there is no topology. */
    public final int getTopology() throws MPIException {
        requireOpen();
        return topologyKind();
    }

    /** Returns {@code IDENT} for the same communicator, {@code CONGRUENT} for the same groups, or as groups compare. */
    public static int compare(Comm comm1, Comm comm2) throws MPIException {
        return comm1.state.compare(comm2.state);
    }

    /** Returns a new key for attributes of communicators. */
    public static int createKeyval() throws MPIException {
        return Attributes.createKey(Attributes.Owner.COMMUNICATOR);
    }

    /** Retires a key. Attributes that are set under it stay. */
    public static void freeKeyval(int keyval) throws MPIException {
        Attributes.freeKey(Attributes.Owner.COMMUNICATOR, keyval);
    }

    /** Combines two vectors on this rank alone, with {@code inBuf} as the left operand. */
    public static void reduceLocal(@Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
            throws MPIException {
        CollectiveCalls.reduceLocal(inBuf, inOutBuf, count, type, op);
    }

    /** Copies data without its gaps to {@code outbuf} at {@code position}, and returns the position after it. */
    public final int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
            throws MPIException {
        return requireOpen().call(() -> Buffers.pack(Buffers.span(inbuf, incount, type), outbuf, position));
    }

    /** Undoes a {@link #pack} that began at {@code position}, and returns the position after it. */
    public final int unpack(byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
            throws MPIException {
        return requireOpen().call(() -> Buffers.unpack(inbuf, position, Buffers.span(outbuf, outcount, type)));
    }

    /** Returns the bytes that {@link #pack} writes, or {@code UNDEFINED} if that exceeds an int. */
    public final int packSize(int incount, Datatype type) throws MPIException {
        return requireOpen()
                .call(() -> Handles.intOrUndefined(Datatype.require(type).bytesOf(incount)));
    }

    // Between two ranks.

    /** Sends, and returns when {@code buf} may be reused. That may take until the receiver has posted its receive. */
    public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        state.pointToPoint.send(buf, count, type, dest, tag);
    }

    /** Sends a copy and returns at once. {@link MPI#attachBuffer} must have given room, unless it is short. */
    public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        ibSend(buf, count, type, dest, tag).waitFor();
    }

    /** Sends, and returns only after the receiver has matched the message. */
    public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        state.pointToPoint.sSend(buf, count, type, dest, tag);
    }

    /** Sends to a receiver that has posted its receive. It is a {@link #send}, so it works with any other too. */
    public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag);
    }

    /** Receives a message of at most {@code count} elements, perhaps from {@code ANY_SOURCE} or with {@code ANY_TAG}. */
    public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        return state.pointToPoint.recv(buf, count, type, source, tag);
    }

    /** Sends and receives at once, so that a ring of these cannot deadlock. */
    public Status sendRecv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag)
            throws MPIException {
        return state.pointToPoint.sendRecv(
                sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag);
    }

    /** As {@link #sendRecv}, where the message received replaces the one sent. */
    public Status sendRecvReplace(
            @Nullable Object buf, int count, Datatype type, int dest, int sendtag, int source, int recvtag)
            throws MPIException {
        return state.pointToPoint.sendRecvReplace(buf, count, type, dest, sendtag, source, recvtag);
    }

    /** Starts a {@link #send}. */
    public Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return state.pointToPoint.iSend(buf, count, type, dest, tag);
    }

    /** Starts a {@link #bSend}. */
    public Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return state.pointToPoint.startSend(Operation.BUFFERED_SEND, buf, count, type, dest, tag);
    }

    /** Starts an {@link #sSend}. */
    public Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return state.pointToPoint.startSend(Operation.SYNCHRONOUS_SEND, buf, count, type, dest, tag);
    }

    /** Starts an {@link #rSend}. */
    public Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return iSend(buf, count, type, dest, tag);
    }

    /** Starts a {@link #recv}. */
    public Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        return state.pointToPoint.iRecv(buf, count, type, source, tag);
    }

    /** Returns a persistent {@link #send}. */
    public Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return state.pointToPoint.persistent(Operation.SEND, buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #bSend}. */
    public Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return state.pointToPoint.persistent(Operation.BUFFERED_SEND, buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #sSend}. */
    public Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return state.pointToPoint.persistent(Operation.SYNCHRONOUS_SEND, buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #rSend}. */
    public Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return sendInit(buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #recv}. */
    public Prequest recvInit(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        return state.pointToPoint.persistent(Operation.RECEIVE, buf, count, type, source, tag);
    }

    /** Waits for a matching message and describes it without receiving it. */
    public Status probe(int source, int tag) throws MPIException {
        return state.pointToPoint.probe(source, tag);
    }

    /** Describes a matching message if one has arrived, and otherwise returns null. */
    public @Nullable Status iProbe(int source, int tag) throws MPIException {
        return state.pointToPoint.iProbe(source, tag);
    }

    // Collectives that return when this rank's part is done.

    /** Returns on no rank before all have called it. */
    public void barrier() throws MPIException {
        state.blocking().barrier();
    }

    /** Copies the root's data to every other rank. */
    public void bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        state.blocking().bcast(buf, count, type, root);
    }

    /** Collects {@code recvcount} elements from each rank at the root, in rank order. */
    public void gather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        state.blocking().gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** Gathers in place: {@code buf} is the root's whole result, which has its part already, and any other rank's part. */
    public void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        state.blocking().gather(IN_PLACE, count, type, buf, count, type, root);
    }

    /** Collects rank p's part at the root, {@code displs[p]} extents into {@code recvbuf}. */
    public void gatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype,
            int root)
            throws MPIException {
        state.blocking().gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root);
    }

    /** The root's side of a gatherv in place: its part is in {@code recvbuf} already. */
    public void gatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
            throws MPIException {
        state.blocking().gatherv(IN_PLACE, 0, null, recvbuf, recvcount, displs, recvtype, root);
    }

    /** The side of a gatherv of any rank but the root. */
    public void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        state.blocking().gatherv(sendbuf, sendcount, sendtype, null, null, null, null, root);
    }

    /** Deals {@code sendcount} of the root's elements to each rank, in rank order. */
    public void scatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        state.blocking().scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** Scatters in place: {@code buf} is the root's whole data, where its part stays, and any other rank's part. */
    public void scatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        state.blocking().scatter(buf, count, type, IN_PLACE, count, type, root);
    }

    /** Deals to rank p the part that lies {@code displs[p]} extents into the root's {@code sendbuf}. */
    public void scatterv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] displs,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        state.blocking().scatterv(sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** The root's side of a scatterv in place: its part stays in {@code sendbuf}. */
    public void scatterv(@Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
            throws MPIException {
        state.blocking().scatterv(sendbuf, sendcount, displs, sendtype, IN_PLACE, 0, null, root);
    }

    /** The side of a scatterv of any rank but the root. */
    public void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        state.blocking().scatterv(null, null, null, null, recvbuf, recvcount, recvtype, root);
    }

    /** A gather whose result every rank gets. */
    public void allGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        state.blocking().allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allGather in place: each rank's part is in its {@code buf} already. */
    public void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        state.blocking().allGather(IN_PLACE, 0, null, buf, count, type);
    }

    /** A gatherv whose result every rank gets. */
    public void allGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        state.blocking().allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
    }

    /** An allGatherv in place: each rank's part is in its {@code recvbuf} already. */
    public void allGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype)
            throws MPIException {
        state.blocking().allGatherv(IN_PLACE, 0, null, recvbuf, recvcount, displs, recvtype);
    }

    /** Sends the p-th {@code sendcount} elements to rank p, and receives rank p's as the p-th part. */
    public void allToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        state.blocking().allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allToAll with a count for each rank, and a displacement in extents. */
    public void allToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        state.blocking().allToAllv(sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
    }

    /** An allToAll with a count and a datatype for each rank, and a displacement in bytes. */
    public void allToAllw(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        state.blocking().allToAllw(sendbuf, sendcount, sdispls, sendtypes, recvbuf, recvcount, rdispls, recvtypes);
    }

    /** An allGather among neighbours. Those in a grid are, for each dimension, the one below and then the one above. */
    public void neighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        state.blocking().neighborAllGather(topology(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allGatherv among neighbours. */
    public void neighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        state.blocking()
                .neighborAllGatherv(topology(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
    }

    /** An allToAll among neighbours. */
    public void neighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        state.blocking().neighborAllToAll(topology(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allToAllv among neighbours. */
    public void neighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        state.blocking()
                .neighborAllToAllv(
                        topology(), sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
    }

    /** Combines all ranks' vectors, element by element, at the root. */
    public void reduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        state.blocking().reduce(sendbuf, recvbuf, count, type, op, root);
    }

    /** Reduces in place: {@code buf} is each rank's vector, and the root's result. */
    public void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        state.blocking().reduce(null, buf, count, type, op, root);
    }

    /** A reduce whose result every rank gets. */
    public void allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        state.blocking().allReduce(sendbuf, recvbuf, count, type, op);
    }

    /** Replaces {@code buf} by the combination of all ranks' {@code buf}. */
    public void allReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        state.blocking().allReduce(null, buf, count, type, op);
    }

    /** Combines all ranks' vectors, and deals {@code recvcounts[p]} elements of the result to rank p. */
    public void reduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        state.blocking().reduceScatter(sendbuf, recvbuf, recvcounts, type, op);
    }

    /** A reduceScatter in place: {@code buf} has the whole vector, and this rank's part replaces its start. */
    public void reduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) throws MPIException {
        state.blocking().reduceScatter(null, buf, recvcounts, type, op);
    }

    /** A reduceScatter that deals {@code recvcount} elements to every rank. */
    public void reduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
            throws MPIException {
        state.blocking().reduceScatterBlock(sendbuf, recvbuf, recvcount, type, op);
    }

    /** A reduceScatterBlock in place: {@code buf} has the whole vector, and this rank's part replaces its start. */
    public void reduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) throws MPIException {
        state.blocking().reduceScatterBlock(null, buf, recvcount, type, op);
    }

    // Collectives that return a request. Each takes the arguments of its blocking form.

    /** Starts a barrier. */
    public Request iBarrier() throws MPIException {
        return request(state.starting().barrier());
    }

    /** Starts a bcast. */
    public Request iBcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return request(state.starting().bcast(buf, count, type, root));
    }

    /** Starts a gather. */
    public Request iGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(state.starting().gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** Starts a gather in place. */
    public Request iGather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return request(state.starting().gather(IN_PLACE, count, type, buf, count, type, root));
    }

    /** Starts a gatherv. */
    public Request iGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(
                state.starting().gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root));
    }

    /** Starts the root's side of a gatherv in place. */
    public Request iGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
            throws MPIException {
        return request(state.starting().gatherv(IN_PLACE, 0, null, recvbuf, recvcount, displs, recvtype, root));
    }

    /** Starts the side of a gatherv of any rank but the root. */
    public Request iGatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        return request(state.starting().gatherv(sendbuf, sendcount, sendtype, null, null, null, null, root));
    }

    /** Starts a scatter. */
    public Request iScatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(state.starting().scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** Starts a scatter in place. */
    public Request iScatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return request(state.starting().scatter(buf, count, type, IN_PLACE, count, type, root));
    }

    /** Starts a scatterv. */
    public Request iScatterv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] displs,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(
                state.starting().scatterv(sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** Starts the root's side of a scatterv in place. */
    public Request iScatterv(@Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
            throws MPIException {
        return request(state.starting().scatterv(sendbuf, sendcount, displs, sendtype, IN_PLACE, 0, null, root));
    }

    /** Starts the side of a scatterv of any rank but the root. */
    public Request iScatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        return request(state.starting().scatterv(null, null, null, null, recvbuf, recvcount, recvtype, root));
    }

    /** Starts an allGather. */
    public Request iAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting().allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts an allGather in place. */
    public Request iAllGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return request(state.starting().allGather(IN_PLACE, 0, null, buf, count, type));
    }

    /** Starts an allGatherv. */
    public Request iAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting().allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
    }

    /** Starts an allGatherv in place. */
    public Request iAllGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype)
            throws MPIException {
        return request(state.starting().allGatherv(IN_PLACE, 0, null, recvbuf, recvcount, displs, recvtype));
    }

    /** Starts an allToAll. */
    public Request iAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting().allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts an allToAllv. */
    public Request iAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting()
                .allToAllv(sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype));
    }

    /** Starts an allToAllw. */
    public Request iAllToAllw(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        return request(state.starting()
                .allToAllw(sendbuf, sendcount, sdispls, sendtypes, recvbuf, recvcount, rdispls, recvtypes));
    }

    /** Starts a neighborAllGather. */
    public Request iNeighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting()
                .neighborAllGather(topology(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts a neighborAllGatherv. */
    public Request iNeighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting()
                .neighborAllGatherv(topology(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
    }

    /** Starts a neighborAllToAll. */
    public Request iNeighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting()
                .neighborAllToAll(topology(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts a neighborAllToAllv. */
    public Request iNeighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return request(state.starting()
                .neighborAllToAllv(
                        topology(), sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype));
    }

    /** Starts a reduce. */
    public Request iReduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return request(state.starting().reduce(sendbuf, recvbuf, count, type, op, root));
    }

    /** Starts a reduce in place. */
    public Request iReduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        return request(state.starting().reduce(null, buf, count, type, op, root));
    }

    /** Starts an allReduce. */
    public Request iAllReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return request(state.starting().allReduce(sendbuf, recvbuf, count, type, op));
    }

    /** Starts an allReduce in place. */
    public Request iAllReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return request(state.starting().allReduce(null, buf, count, type, op));
    }

    /** Starts a reduceScatter. */
    public Request iReduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        return request(state.starting().reduceScatter(sendbuf, recvbuf, recvcounts, type, op));
    }

    /** Starts a reduceScatter in place. */
    public Request iReduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) throws MPIException {
        return request(state.starting().reduceScatter(null, buf, recvcounts, type, op));
    }

    /** Starts a reduceScatterBlock. */
    public Request iReduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
            throws MPIException {
        return request(state.starting().reduceScatterBlock(sendbuf, recvbuf, recvcount, type, op));
    }

    /** Starts a reduceScatterBlock in place. */
    public Request iReduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) throws MPIException {
        return request(state.starting().reduceScatterBlock(null, buf, recvcount, type, op));
    }

    // Open MPI declares these for buffers only, and classes that were compiled against its jar need them to link.

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return iSend((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return ibSend((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return isSend((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return irSend((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        return iRecv((Object) buf, count, type, source, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return sendInit((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return bSendInit((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return sSendInit((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return rSendInit((Object) buf, count, type, dest, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Prequest recvInit(@Nullable Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        return recvInit((Object) buf, count, type, source, tag);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        return iBcast((Object) buf, count, type, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iGather((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iGather(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        return iGather((Object) buf, count, type, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iGatherv((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iGatherv(@Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
            throws MPIException {
        return iGatherv((Object) recvbuf, recvcount, displs, recvtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iGatherv(@Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        return iGatherv((Object) sendbuf, sendcount, sendtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iScatter(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iScatter((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        return iScatter((Object) buf, count, type, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iScatterv(
            @Nullable Buffer sendbuf,
            int[] sendcount,
            int[] displs,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iScatterv((Object) sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iScatterv(@Nullable Buffer sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
            throws MPIException {
        return iScatterv((Object) sendbuf, sendcount, displs, sendtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iScatterv(@Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        return iScatterv((Object) recvbuf, recvcount, recvtype, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return iAllGather((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllGather(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return iAllGather((Object) buf, count, type);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return iAllGatherv((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllGatherv(@Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype)
            throws MPIException {
        return iAllGatherv((Object) recvbuf, recvcount, displs, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllToAll(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return iAllToAll((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllToAllv(
            @Nullable Buffer sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return iAllToAllv((Object) sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public void allToAllw(
            @Nullable Buffer sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        allToAllw((Object) sendbuf, sendcount, sdispls, sendtypes, recvbuf, recvcount, rdispls, recvtypes);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllToAllw(
            @Nullable Buffer sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        return iAllToAllw((Object) sendbuf, sendcount, sdispls, sendtypes, recvbuf, recvcount, rdispls, recvtypes);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iNeighborAllGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return iNeighborAllGather((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iNeighborAllGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return iNeighborAllGatherv((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iNeighborAllToAll(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return iNeighborAllToAll((Object) sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iNeighborAllToAllv(
            @Nullable Buffer sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return iNeighborAllToAllv(
                (Object) sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iReduce(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return iReduce((Object) sendbuf, recvbuf, count, type, op, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root) throws MPIException {
        return iReduce((Object) buf, count, type, op, root);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllReduce(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return iAllReduce((Object) sendbuf, recvbuf, count, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iAllReduce((Object) buf, count, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iReduceScatter(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        return iReduceScatter((Object) sendbuf, recvbuf, recvcounts, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iReduceScatter(@Nullable Buffer buf, int[] recvcounts, Datatype type, Op op) throws MPIException {
        return iReduceScatter((Object) buf, recvcounts, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iReduceScatterBlock(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op)
            throws MPIException {
        return iReduceScatterBlock((Object) sendbuf, recvbuf, recvcount, type, op);
    }

    /** As the form that also takes arrays, with the signature that Open MPI declares. */
    public Request iReduceScatterBlock(@Nullable Buffer buf, int recvcount, Datatype type, Op op) throws MPIException {
        return iReduceScatterBlock((Object) buf, recvcount, type, op);
    }

    @Override
    final ErrorScope requireOpen() throws MPIException {
        state.messages();
        return state.errors;
    }

    final Request request(io.tandem.Request started) {
        return new Request(started, state.errors);
    }

    /** Passes the error handler on to a communicator made from this one. */
    final <C extends Comm> C parentOf(C child) throws MPIException {
        child.state.errors.setHandler(state.errors.handler());
        return child;
    }

    /** Passes on what a duplicate inherits, with {@code info} in place of the hints if it is given. */
    final <C extends Comm> C originalOf(C duplicate, @Nullable Info info) throws MPIException {
        attributes.copyTo(duplicate.attributes);
        duplicate.hints = info == null ? hints : Info.merge(Map.of(), info);
        return parentOf(duplicate);
    }

    final void createdBy(Request request) {
        creation = request;
    }

    int topologyKind() {
        return MPI.UNDEFINED;
    }

    Topology topology() throws MPIException {
        throw state.errors.raise(
                MPI.ERR_TOPOLOGY, "the communicator has no neighbours; createCart and createGraph make one that has");
    }
}
