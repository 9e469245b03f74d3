package mpi;

import io.tandem.Communicator;
import io.tandem.Span;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of ranks with a message space of its own. It is an {@link Intracomm} or an {@link Intercomm}. All its
 * ranks must make the same collective calls in the same order, and those that make a communicator are collective.
 */
public abstract class Comm extends BufferOverloads implements Freeable, Cloneable {
    /** For {@link Intracomm#splitType}: the ranks of one host. */
    public static final int TYPE_SHARED = 0;

    private @Nullable Request creation;

    Comm() {}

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
        if (hasTwoGroups()) {
            errors().run(across()::disconnect);
        } else {
            // Unlike a barrier, this ends well on all survivors if a member has died.
            Communicator ranks = open();
            errors().run(() -> ranks.agree(true));
        }
        free();
    }

    /** Returns whether this is an {@link Intercomm}. */
    public final boolean isInter() throws MPIException {
        requireOpen();
        return hasTwoGroups();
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
    @SuppressWarnings("ReferenceEquality") // A communicator is equal only to itself.
    public static int compare(Comm comm1, Comm comm2) throws MPIException {
        if (comm1.messages() == comm2.messages()) {
            return MPI.IDENT;
        }
        if (comm1.hasTwoGroups() != comm2.hasTwoGroups()) {
            return MPI.UNEQUAL;
        }
        int groups = Group.compare(comm1.getGroup(), comm2.getGroup());
        if (comm1 instanceof Intercomm one && comm2 instanceof Intercomm other) {
            groups = Math.max(groups, Group.compare(one.getRemoteGroup(), other.getRemoteGroup()));
        }
        return groups == MPI.IDENT ? MPI.CONGRUENT : groups;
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
        Reductions.local(inBuf, inOutBuf, count, type, op);
    }

    /** Copies data without its gaps to {@code outbuf} at {@code position}, and returns the position after it. */
    public final int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
            throws MPIException {
        requireOpen();
        return errors().call(() -> {
            Span data = Buffers.span(inbuf, incount, type);
            data.copyTo(packed(outbuf, position, data));
            return position + (int) data.byteSize();
        });
    }

    /** Undoes a {@link #pack} that began at {@code position}, and returns the position after it. */
    public final int unpack(byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
            throws MPIException {
        requireOpen();
        return errors().call(() -> {
            Span data = Buffers.span(outbuf, outcount, type);
            packed(inbuf, position, data).copyTo(data);
            return position + (int) data.byteSize();
        });
    }

    /** Returns the bytes that {@link #pack} writes, or {@code UNDEFINED} if that exceeds an int. */
    public final int packSize(int incount, Datatype type) throws MPIException {
        requireOpen();
        return errors().call(() -> Handles.intOrUndefined(
                Math.multiplyExact(Datatype.require(type).layout().byteSize(), Fault.requireCount(incount))));
    }

    final void createdBy(Request request) {
        creation = request;
    }

    private static Span packed(byte[] bytes, int position, Span data) {
        if (position >= 0 && data.byteSize() > bytes.length - position) {
            throw new Fault(
                    MPI.ERR_TRUNCATE,
                    "%d bytes at position %d do not fit an array of %d"
                            .formatted(data.byteSize(), position, bytes.length));
        }
        return Span.of(bytes, position, (int) data.byteSize());
    }
}
