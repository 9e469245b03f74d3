package mpi;

import io.tandem.Communicator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import mpjbuf.Buffer;
import org.jspecify.annotations.Nullable;

/** A group of ranks with a message space of its own. */
public class Comm extends Messages {
    /** The ranks that messages name: for an {@link Intercomm}, the other group. */
    public @Nullable Group group;

    private final Map<Integer, Object> attributes = new ConcurrentHashMap<>();
    private volatile @Nullable Context context;
    private volatile boolean freed;
    private volatile Errhandler errhandler = MPI.ERRORS_RETURN;

    /** Makes a null communicator. */
    public Comm() {}

    /** Returns the number of ranks in this rank's group. */
    public int Size() {
        return Group().Size();
    }

    /** Returns this rank's number in its group. */
    public int Rank() {
        return isOutside() ? MPI.UNDEFINED : context().rank;
    }

    /** Returns this rank's group. */
    public Group Group() {
        return isOutside() ? Objects.requireNonNull(group) : context().local;
    }

    /** Returns {@code IDENT} for one communicator, {@code CONGRUENT} for two of equal groups, and else as the groups compare. */
    @SuppressWarnings("ReferenceEquality") // MPI asks whether it is the same one.
    public static int Compare(Comm comm1, Comm comm2) {
        Context one = Calls.get("Compare", () -> given(comm1));
        Context other = Calls.get("Compare", () -> given(comm2));
        if (one == other) {
            return MPI.IDENT;
        }
        int worse = Math.max(Group.Compare(one.local, other.local), Group.Compare(one.peers, other.peers));
        return worse == MPI.IDENT ? MPI.CONGRUENT : worse;
    }

    /** Collective: returns a communicator of the same kind and ranks whose messages never meet this one's. */
    @Override
    public Object clone() {
        return this;
    }

    /** Frees the communicator on this rank, unless it is predefined. What has started still finishes. */
    @SuppressWarnings("ReferenceEquality") // There is one of each.
    public synchronized void Free() {
        if (!Is_null() && this != MPI.COMM_WORLD && this != MPI.COMM_SELF) {
            freed = true;
            Calls.run("Free", context().wire::release);
        }
    }

    /** Returns whether this is a null communicator or has been freed. */
    public boolean Is_null() {
        return context == null || freed;
    }

    /** Returns whether this is an {@link Intercomm}. */
    public boolean Test_inter() {
        return this instanceof Intercomm;
    }

    /** Returns {@code CART}, {@code GRAPH} or {@code UNDEFINED}. */
    public int Topo_test() {
        return MPI.UNDEFINED;
    }

    /**
     * Collective in two communicators that have no rank in common: joins them.
     *
     * @param local_leader the rank of {@code local_comm} that talks to the other group's leader
     * @param remote_leader that leader's rank in this communicator
     */
    public Intercomm Create_intercomm(Comm local_comm, int local_leader, int remote_leader, int tag) {
        return Calls.get("Create_intercomm", () -> {
            Communicator own = given(local_comm).communicator();
            Communicator bridge = own.rank() == local_leader ? context().communicator() : null;
            return new Intercomm(own.createIntercommunicator(local_leader, bridge, remote_leader, Tags.toSend(tag)));
        });
    }

    /** Returns the {@code Integer} of a key such as {@link MPI#TAG_UB}. */
    public Object Attr_get(int keyval) {
        Object value = attributes.get(keyval);
        if (value == null) {
            throw new MPIException("Attr_get: the communicator has no attribute with the key " + keyval);
        }
        return value;
    }

    /** Removes an attribute, if there is one. */
    public void Attr_delete(int keyval) {
        attributes.remove(keyval);
    }

    /** Sets what {@link #Errorhandler_get} returns. */
    public void Errhandler_set(Errhandler errhandler) {
        this.errhandler = errhandler;
    }

    /** Returns the handler that was set last, and at first {@code ERRORS_RETURN}. */
    public Errhandler Errorhandler_get() {
        return errhandler;
    }

    /** Ends the whole job with this exit code. */
    public void Abort(int errorcode) {
        Calls.run("Abort", () -> Job.session().abort(errorcode));
    }

    /** Returns the bytes that {@code Pack} needs. Objects need more, by how much nobody can tell. */
    public int Pack_size(int incount, Datatype datatype) {
        return Calls.get(
                "Pack_size",
                () -> Math.toIntExact(Calls.notNegative(incount, "the count")
                        * Datatype.given(datatype).layout().byteSize()));
    }

    /** Packs items at a position, and returns the position after them. */
    public int Pack(Object inbuf, int offset, int incount, Datatype datatype, byte[] outbuf, int position) {
        return Calls.get(
                "Pack", () -> Packing.pack(Slice.of(inbuf, offset, incount, datatype), packed(outbuf), position));
    }

    /** Packs items at a position, and returns the position after them. The buffer then ends there. */
    public int Pack(Object inbuf, int offset, int incount, Datatype datatype, Buffer outbuf, int position) {
        return Calls.get(
                "Pack", () -> Packing.pack(Slice.of(inbuf, offset, incount, datatype), packed(outbuf), position));
    }

    /** Unpacks items from a position, and returns the position after them. */
    public int Unpack(byte[] inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype) {
        return Calls.get(
                "Unpack",
                () -> Packing.unpack(
                        packed(inbuf), inbuf.length, position, Slice.of(outbuf, offset, outcount, datatype)));
    }

    /** Unpacks items from a position, and returns the position after them. */
    public int Unpack(Buffer inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype) {
        return Calls.get(
                "Unpack",
                () -> Packing.unpack(
                        packed(inbuf).array(),
                        inbuf.getSize(),
                        position,
                        Slice.of(outbuf, offset, outcount, datatype)));
    }

    final void bind(Context made) {
        group = made.peers;
        attributes.putAll(Map.of(
                MPI.TAG_UB, Tags.UPPER_BOUND, MPI.HOST, MPI.PROC_NULL, MPI.IO, made.rank, MPI.WTIME_IS_GLOBAL, 0));
        context = made;
    }

    @Override
    final Context context() {
        Context bound = context;
        if (bound == null) {
            throw Job.rank() < 0
                    ? Job.notStarted()
                    : new MPIException(
                            "rank " + Job.rank() + " uses a communicator that is null, or that it is no member of");
        }
        return bound;
    }

    private boolean isOutside() {
        return context == null && group != null;
    }

    private static Context given(Comm comm) {
        return Calls.present(comm, "the communicator").context();
    }

    private static <B> B packed(B buffer) {
        return Calls.present(buffer, "the buffer of packed data");
    }
}
