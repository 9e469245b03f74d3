package mpi;

import io.tandem.Communicator;
import io.tandem.Session;
import io.tandem.Topology;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Comm}: its communicator, error handler, name, hints and attributes. */
abstract class CommHandle implements Freeable {
    private final Attributes attributes = new Attributes(Attributes.Owner.COMMUNICATOR);

    /** The program itself, and each persistent request, which may outlive {@link #free}. */
    private final AtomicInteger users = new AtomicInteger(1);

    private @Nullable Communicator communicator;
    private ErrorScope errors = new ErrorScope(null);
    private int rank;
    private int size;
    private String name = "";
    private Map<String, String> hints = Map.of();

    /** Returns the number of ranks. */
    public int getSize() throws MPIException {
        open();
        return size;
    }

    /** Returns this rank's number, from 0. */
    public int getRank() throws MPIException {
        open();
        return rank;
    }

    /** Returns the members, in rank order. */
    public Group getGroup() throws MPIException {
        Communicator open = open();
        return new Group(open.group(), open.session().rank());
    }

    /** Returns Tandem's own communicator. The two share one message space and one order of collectives. */
    public Communicator toCommunicator() throws MPIException {
        return open();
    }

    @Override
    public void free() throws MPIException {
        Communicator open = open();
        if (isPredefined()) {
            throw errors.raise(MPI.ERR_COMM, name + " is predefined and cannot be freed");
        }
        communicator = null;
        release(open);
    }

    /** Returns whether the communicator has been freed, or was made without a place for this rank. */
    public boolean isNull() {
        return communicator == null && !isPredefined();
    }

    /** Ends the whole job, with {@code errorcode} as its exit code. Without the launcher, fails the job and throws. */
    public void abort(int errorcode) throws MPIException {
        Session session = open().session();
        try {
            session.abort(errorcode);
        } catch (RuntimeException e) {
            throw ErrorScope.translate(e);
        }
    }

    /** Sets what a failed call does. Communicators made from this one afterwards inherit it. */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        open();
        errors.setHandler(errhandler);
    }

    /** Returns what a failed call does. */
    public Errhandler getErrhandler() throws MPIException {
        open();
        return errors.handler();
    }

    /** Ends the job, unless the error handler is {@code ERRORS_RETURN}. */
    public void callErrhandler(int errorCode) throws MPIException {
        open();
        errors.callHandler(errorCode);
    }

    /** Names the communicator on this rank. A name is cut to fewer than {@code MAX_OBJECT_NAME} characters. */
    public void setName(String name) throws MPIException {
        open();
        this.name = errors.call(() -> Handles.name(name));
    }

    /** Returns the name, which is empty if none was given. */
    public String getName() throws MPIException {
        open();
        return name;
    }

    /** Adds to the communicator's hints. */
    public void setInfo(Info info) throws MPIException {
        open();
        hints = Info.merge(hints, info);
    }

    /** Returns a copy of the hints. */
    public Info getInfo() throws MPIException {
        open();
        return Info.of(hints);
    }

    /** Keeps a copy of a serializable value, which duplicates of the communicator inherit. */
    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        open();
        attributes.set(keyval, value, errors);
    }

    /** Returns a predefined attribute such as {@code TAG_UB}, a copy of a value that was set, or null. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        Session session = open().session();
        return switch (keyval) {
            case MPI.TAG_UB -> Integer.MAX_VALUE;
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> MPI.ANY_SOURCE;
            case MPI.WTIME_IS_GLOBAL -> false;
            case MPI.APPNUM -> 0;
            case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
            case MPI.UNIVERSE_SIZE -> session.size();
            default -> attributes.get(keyval, errors);
        };
    }

    /** Removes the value, if there is one. */
    public void deleteAttr(int keyval) throws MPIException {
        open();
        attributes.delete(keyval, errors);
    }

    final void bind(Communicator communicator) {
        this.communicator = communicator;
        errors = new ErrorScope(communicator.session());
        rank = communicator.rank();
        size = communicator.size();
    }

    final void nameAs(String name) {
        this.name = name;
    }

    /** Passes the error handler on to a communicator made from this one. */
    final <C extends CommHandle> C parentOf(C child) throws MPIException {
        child.errors().setHandler(errors.handler());
        return child;
    }

    /** Passes on what a duplicate inherits, with {@code info} in place of the hints if it is given. */
    final <C extends CommHandle> C originalOf(C duplicate, @Nullable Info info) throws MPIException {
        CommHandle handle = duplicate;
        attributes.copyTo(handle.attributes);
        handle.hints = info == null ? hints : Info.merge(Map.of(), info);
        return parentOf(duplicate);
    }

    /** Returns the communicator if it may be used. */
    final Communicator open() throws MPIException {
        Communicator open = communicator;
        if (open == null || Environment.isFinished()) {
            throw unusable();
        }
        return open;
    }

    final Communicator forSend(int dest, int tag) throws MPIException {
        Communicator open = open();
        if ((dest < 0 && dest != MPI.PROC_NULL) || dest >= size) {
            throw badRank("destination", dest);
        }
        if (tag < 0) {
            throw badTag(tag);
        }
        return open;
    }

    final Communicator forReceive(int source, int tag) throws MPIException {
        Communicator open = open();
        if ((source < 0 && source != MPI.PROC_NULL && source != MPI.ANY_SOURCE) || source >= size) {
            throw badRank("source", source);
        }
        if (tag < 0 && tag != MPI.ANY_TAG) {
            throw badTag(tag);
        }
        return open;
    }

    final int requireRoot(int root) {
        if (root < 0 || root >= size) {
            throw new Fault(MPI.ERR_ROOT, notAMember("root", root));
        }
        return root;
    }

    final boolean isRoot(int root) {
        return requireRoot(root) == rank;
    }

    final Request request(io.tandem.Request started) {
        return new Request(started, errors);
    }

    final ErrorScope errors() {
        return errors;
    }

    final int rank() {
        return rank;
    }

    final int size() {
        return size;
    }

    int topologyKind() {
        return MPI.UNDEFINED;
    }

    Topology topology() {
        throw new Fault(
                MPI.ERR_TOPOLOGY, "the communicator has no neighbours; createCart and createGraph make one that has");
    }

    final void retain() {
        users.incrementAndGet();
    }

    final void release(Communicator used) {
        if (users.decrementAndGet() == 0) {
            used.close();
        }
    }

    final MPIException badTag(int tag) {
        return errors.raise(MPI.ERR_TAG, "tag " + tag + " is negative");
    }

    private MPIException badRank(String role, int peer) {
        return errors.raise(MPI.ERR_RANK, notAMember(role, peer));
    }

    private String notAMember(String role, int peer) {
        return "%s %d is not a rank of a communicator of %d".formatted(role, peer, size);
    }

    private MPIException unusable() {
        if (Environment.isFinished() || isPredefined()) {
            return Environment.notRunning();
        }
        ErrorScope scope = errors.handler().isFatal() ? ErrorScope.LOCAL : errors;
        return scope.raise(MPI.ERR_COMM, "the communicator is null or has been freed");
    }

    private boolean isPredefined() {
        return this == MPI.COMM_WORLD || this == MPI.COMM_SELF;
    }
}
