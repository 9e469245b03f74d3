package mpi;

import io.tandem.Collectives;
import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.PointToPoint;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Topology;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Comm}: its communicator, error handler, name, hints and attributes. */
abstract class CommHandle implements Freeable {
    private final Attributes attributes = new Attributes(Attributes.Owner.COMMUNICATOR);

    /** The program itself, and each persistent request, which may outlive {@link #free}. */
    private final AtomicInteger users = new AtomicInteger(1);

    /** At most one of these two is set, and neither is in a null communicator. */
    private @Nullable Communicator communicator;

    private @Nullable Intercommunicator intercommunicator;
    private @Nullable Session session;
    private ErrorScope errors = new ErrorScope(null);
    private int rank;
    private int size;

    /** How many ranks a call can name: those of the other group, if there is one. */
    private int peers;

    /** How a collective of Tandem's names this rank as its root. */
    private int ownRoot;

    private String name = "";
    private Map<String, String> hints = Map.of();

    /** Returns the number of ranks, which for an {@link Intercomm} are those of its own group. */
    public int getSize() throws MPIException {
        requireOpen();
        return size;
    }

    /** Returns this rank's number, from 0. */
    public int getRank() throws MPIException {
        requireOpen();
        return rank;
    }

    /** Returns the members, in rank order. */
    public Group getGroup() throws MPIException {
        return new Group(
                hasTwoGroups() ? across().group() : open().group(), session().rank());
    }

    /** Returns Tandem's own communicator for an {@link Intracomm}. The two share their messages and collectives. */
    public Communicator toCommunicator() throws MPIException {
        return open();
    }

    @Override
    public void free() throws MPIException {
        PointToPoint open = messages();
        if (isPredefined()) {
            throw errors.raise(MPI.ERR_COMM, name + " is predefined and cannot be freed");
        }
        communicator = null;
        intercommunicator = null;
        release(open);
    }

    /** Returns whether the communicator has been freed, or was made without a place for this rank. */
    public boolean isNull() {
        return communicator == null && intercommunicator == null && !isPredefined();
    }

    /** Ends the whole job, with {@code errorcode} as its exit code. Without the launcher, fails the job and throws. */
    public void abort(int errorcode) throws MPIException {
        requireOpen();
        try {
            session().abort(errorcode);
        } catch (RuntimeException e) {
            throw ErrorScope.translate(e);
        }
    }

    /** Sets what a failed call does. Communicators made from this one afterwards inherit it. */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        requireOpen();
        errors.setHandler(errhandler);
    }

    /** Returns what a failed call does. */
    public Errhandler getErrhandler() throws MPIException {
        requireOpen();
        return errors.handler();
    }

    /** Ends the job, unless the error handler is {@code ERRORS_RETURN}. */
    public void callErrhandler(int errorCode) throws MPIException {
        requireOpen();
        errors.callHandler(errorCode);
    }

    /** Names the communicator on this rank. A name is cut to fewer than {@code MAX_OBJECT_NAME} characters. */
    public void setName(String name) throws MPIException {
        requireOpen();
        this.name = errors.call(() -> Handles.name(name));
    }

    /** Returns the name, which is empty if none was given. */
    public String getName() throws MPIException {
        requireOpen();
        return name;
    }

    /** Adds to the communicator's hints. */
    public void setInfo(Info info) throws MPIException {
        requireOpen();
        hints = Info.merge(hints, info);
    }

    /** Returns a copy of the hints. */
    public Info getInfo() throws MPIException {
        requireOpen();
        return Info.of(hints);
    }

    /** Keeps a copy of a serializable value, which duplicates of the communicator inherit. */
    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        requireOpen();
        attributes.set(keyval, value, errors);
    }

    /** Returns a predefined attribute such as {@code TAG_UB}, a copy of a value that was set, or null. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        requireOpen();
        return switch (keyval) {
            case MPI.TAG_UB -> Integer.MAX_VALUE;
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> MPI.ANY_SOURCE;
            case MPI.WTIME_IS_GLOBAL -> false;
            case MPI.APPNUM -> Integer.getInteger(Commands.NUMBER_PROPERTY, 0);
            case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
            case MPI.UNIVERSE_SIZE -> session().size();
            default -> attributes.get(keyval, errors);
        };
    }

    /** Removes the value, if there is one. */
    public void deleteAttr(int keyval) throws MPIException {
        requireOpen();
        attributes.delete(keyval, errors);
    }

    final void bind(Communicator communicator) {
        this.communicator = communicator;
        session = communicator.session();
        errors = new ErrorScope(session);
        rank = communicator.rank();
        size = communicator.size();
        peers = size;
        ownRoot = rank;
    }

    final void bind(Intercommunicator intercommunicator) {
        this.intercommunicator = intercommunicator;
        session = intercommunicator.session();
        errors = new ErrorScope(session);
        rank = intercommunicator.rank();
        size = intercommunicator.size();
        peers = intercommunicator.remoteSize();
        ownRoot = Intercommunicator.ROOT;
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

    final void requireOpen() throws MPIException {
        messages();
    }

    /** Returns the communicator if it may be used, for a call that an {@link Intercomm} cannot serve. */
    final Communicator open() throws MPIException {
        Communicator open = communicator;
        if (open == null || Environment.isFinished()) {
            throw unusable();
        }
        return open;
    }

    /** As {@link #open}, for an {@link Intercomm}. */
    final Intercommunicator across() throws MPIException {
        Intercommunicator open = intercommunicator;
        if (open == null || Environment.isFinished()) {
            throw unusable();
        }
        return open;
    }

    final PointToPoint messages() throws MPIException {
        Communicator open = communicator;
        return open == null || Environment.isFinished() ? across() : open;
    }

    final Collectives<@Nullable Void> blocking() throws MPIException {
        Communicator open = communicator;
        return open == null || Environment.isFinished() ? across() : open;
    }

    final Collectives<io.tandem.Request> starting() throws MPIException {
        Communicator open = communicator;
        return open == null || Environment.isFinished() ? across().start() : open.start();
    }

    final PointToPoint forSend(int dest, int tag) throws MPIException {
        PointToPoint open = messages();
        if ((dest < 0 && dest != MPI.PROC_NULL) || dest >= peers) {
            throw badRank("destination", dest);
        }
        if (tag < 0) {
            throw badTag(tag);
        }
        return open;
    }

    final PointToPoint forReceive(int source, int tag) throws MPIException {
        PointToPoint open = messages();
        if ((source < 0 && source != MPI.PROC_NULL && source != MPI.ANY_SOURCE) || source >= peers) {
            throw badRank("source", source);
        }
        if (tag < 0 && tag != MPI.ANY_TAG) {
            throw badTag(tag);
        }
        return open;
    }

    /** Returns the communicator by which a leader reaches another. Its mistakes go to the leader's own group's handler. */
    final PointToPoint asBridge(int remoteLeader, int tag) {
        PointToPoint bridge = communicator != null ? communicator : intercommunicator;
        if (bridge == null) {
            throw new Fault(MPI.ERR_COMM, "the leaders need a communicator that holds them both");
        }
        if (remoteLeader < 0 || remoteLeader >= peers) {
            throw new Fault(MPI.ERR_RANK, notAMember("remote leader", remoteLeader));
        }
        if (tag < 0) {
            throw new Fault(MPI.ERR_TAG, "tag " + tag + " is negative");
        }
        return bridge;
    }

    /** Returns the root as Tandem names it. */
    final int requireRoot(int root) {
        return root >= 0 && root < peers ? root : rootInOwnGroup(root);
    }

    final boolean isRoot(int root) {
        return requireRoot(root) == ownRoot;
    }

    /** For a collective without a root. */
    final Span inPlace() {
        if (hasTwoGroups()) {
            throw new Fault(MPI.ERR_ARG, "on an intercommunicator this collective needs a send buffer of its own");
        }
        return Span.IN_PLACE;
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

    final int peers() {
        return peers;
    }

    final boolean hasTwoGroups() {
        return ownRoot == Intercommunicator.ROOT;
    }

    /** For a communicator that is or was open. */
    final Session session() {
        return Objects.requireNonNull(session);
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

    final void release(PointToPoint used) {
        if (users.decrementAndGet() != 0) {
            return;
        }
        if (used instanceof Communicator ranks) {
            ranks.close();
        } else {
            ((Intercommunicator) used).close();
        }
    }

    final MPIException badTag(int tag) {
        return errors.raise(MPI.ERR_TAG, "tag " + tag + " is negative");
    }

    final MPIException badRank(String role, int peer) {
        return errors.raise(MPI.ERR_RANK, notAMember(role, peer));
    }

    private int rootInOwnGroup(int root) {
        if (!hasTwoGroups() || (root != MPI.ROOT && root != MPI.PROC_NULL)) {
            throw new Fault(MPI.ERR_ROOT, notAMember("root", root));
        }
        return root == MPI.ROOT ? Intercommunicator.ROOT : PointToPoint.NULL_RANK;
    }

    private String notAMember(String role, int peer) {
        return "%s %d is not a rank of a %s of %d"
                .formatted(role, peer, hasTwoGroups() ? "remote group" : "communicator", peers);
    }

    private MPIException unusable() {
        if (Environment.isFinished() || isPredefined()) {
            return Environment.notRunning();
        }
        if (intercommunicator != null) {
            return errors.raise(
                    MPI.ERR_COMM, "this call cannot take an intercommunicator; merge makes one that it can");
        }
        ErrorScope scope = errors.handler().isFatal() ? ErrorScope.LOCAL : errors;
        return scope.raise(MPI.ERR_COMM, "the communicator is null or has been freed");
    }

    private boolean isPredefined() {
        return this == MPI.COMM_WORLD || this == MPI.COMM_SELF;
    }
}
