package mpi;

import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.PointToPoint;
import io.tandem.Session;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The communicator of Tandem's behind a {@link Comm}. It is handed out only to a call that may use it. */
final class CommState {
    /** That of the predefined communicators until {@code Init}. */
    static final CommState BEFORE_INIT = new CommState(null, 0, 0, 0, false);

    final PointToPointCalls pointToPoint = new PointToPointCalls(this);
    final ErrorScope errors;
    final int rank;
    final int size;
    final boolean hasTwoGroups;

    /** How many ranks a call can name: those of the other group, if there is one. */
    final int peers;

    private final @Nullable Session session;

    /** The program itself, and each persistent request, which may outlive {@link #free}. */
    private final AtomicInteger users = new AtomicInteger(1);

    // Three views of one Communicator or Intercommunicator. A null communicator has none of them.
    @Nullable
    PointToPoint messages;

    private @Nullable CollectiveCalls<@Nullable Void> blocking;
    private @Nullable CollectiveCalls<io.tandem.Request> starting;

    private CommState(@Nullable Session session, int rank, int size, int peers, boolean hasTwoGroups) {
        this.session = session;
        this.rank = rank;
        this.size = size;
        this.peers = peers;
        this.hasTwoGroups = hasTwoGroups;
        errors = new ErrorScope(session);
    }

    /** Returns the state of a null communicator if none is given. */
    static CommState of(@Nullable Communicator ranks) {
        if (ranks == null) {
            return new CommState(null, 0, 0, 0, false);
        }
        CommState state = new CommState(ranks.session(), ranks.rank(), ranks.size(), ranks.size(), false);
        state.messages = ranks;
        state.blocking = new CollectiveCalls<@Nullable Void>(state, ranks);
        state.starting = new CollectiveCalls<>(state, ranks.start());
        return state;
    }

    /** As {@link #of}, for two groups. */
    static CommState between(@Nullable Intercommunicator both) {
        if (both == null) {
            return of(null);
        }
        CommState state = new CommState(both.session(), both.rank(), both.size(), both.remoteSize(), true);
        state.messages = both;
        state.blocking = new CollectiveCalls<@Nullable Void>(state, both);
        state.starting = new CollectiveCalls<>(state, both.start());
        return state;
    }

    PointToPoint messages() throws MPIException {
        PointToPoint open = messages;
        if (open == null || Environment.finished) {
            throw unusable();
        }
        return open;
    }

    CollectiveCalls<@Nullable Void> blocking() throws MPIException {
        CollectiveCalls<@Nullable Void> open = blocking;
        if (open == null || Environment.finished) {
            throw unusable();
        }
        return open;
    }

    CollectiveCalls<io.tandem.Request> starting() throws MPIException {
        CollectiveCalls<io.tandem.Request> open = starting;
        if (open == null || Environment.finished) {
            throw unusable();
        }
        return open;
    }

    /** For a call that an {@link Intercomm} cannot serve. */
    Communicator open() throws MPIException {
        if (messages() instanceof Communicator ranks) {
            return ranks;
        }
        throw errors.raise(MPI.ERR_COMM, "this call cannot take an intercommunicator; merge makes one that it can");
    }

    /** For a call of an {@link Intercomm}'s own. */
    Intercommunicator across() throws MPIException {
        return (Intercommunicator) messages();
    }

    /** Returns the communicator by which a leader reaches another. Its mistakes go to the leader's own group's handler. */
    PointToPoint asBridge(int remoteLeader, int tag) {
        PointToPoint bridge = messages;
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
    int requireRoot(int root) {
        if (root >= 0 && root < peers) {
            return root;
        }
        if (!hasTwoGroups || (root != MPI.ROOT && root != MPI.PROC_NULL)) {
            throw new Fault(MPI.ERR_ROOT, notAMember("root", root));
        }
        return root == MPI.ROOT ? Intercommunicator.ROOT : PointToPoint.NULL_RANK;
    }

    boolean isRoot(int root) {
        return requireRoot(root) == (hasTwoGroups ? Intercommunicator.ROOT : rank);
    }

    Group group() throws MPIException {
        return new Group(
                hasTwoGroups ? across().group() : open().group(), session().rank());
    }

    Group remoteGroup() throws MPIException {
        return new Group(across().remoteGroup(), session().rank());
    }

    @SuppressWarnings("ReferenceEquality") // A communicator is equal only to itself.
    int compare(CommState other) throws MPIException {
        if (messages() == other.messages()) {
            return MPI.IDENT;
        }
        if (hasTwoGroups != other.hasTwoGroups) {
            return MPI.UNEQUAL;
        }
        int groups = Group.compare(group(), other.group());
        if (hasTwoGroups) {
            groups = Math.max(groups, Group.compare(remoteGroup(), other.remoteGroup()));
        }
        return groups == MPI.IDENT ? MPI.CONGRUENT : groups;
    }

    @Nullable
    Object attribute(int keyval, Attributes set) throws MPIException {
        messages();
        return switch (keyval) {
            case MPI.TAG_UB -> Integer.MAX_VALUE;
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> MPI.ANY_SOURCE;
            case MPI.WTIME_IS_GLOBAL -> false;
            case MPI.APPNUM -> Integer.getInteger(Commands.NUMBER_PROPERTY, 0);
            case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
            case MPI.UNIVERSE_SIZE -> session().size();
            default -> set.get(keyval, errors);
        };
    }

    /** For a communicator that is or was open. */
    Session session() {
        return Objects.requireNonNull(session);
    }

    boolean isNull() {
        return messages == null && this != BEFORE_INIT;
    }

    void abort(int errorcode) throws MPIException {
        messages();
        try {
            session().abort(errorcode);
        } catch (RuntimeException e) {
            throw ErrorScope.translate(e);
        }
    }

    void disconnect() throws MPIException {
        if (hasTwoGroups) {
            errors.run(across()::disconnect);
        } else {
            // Unlike a barrier, this ends well on all survivors if a member has died.
            Communicator ranks = open();
            errors.run(() -> ranks.agree(true));
        }
    }

    void free() throws MPIException {
        PointToPoint open = messages();
        messages = null;
        blocking = null;
        starting = null;
        release(open);
    }

    void retain() {
        users.incrementAndGet();
    }

    void release(PointToPoint used) {
        if (users.decrementAndGet() != 0) {
            return;
        }
        if (used instanceof Communicator ranks) {
            ranks.close();
        } else {
            ((Intercommunicator) used).close();
        }
    }

    MPIException badTag(int tag) {
        return errors.raise(MPI.ERR_TAG, "tag " + tag + " is negative");
    }

    MPIException badRank(String role, int peer) {
        return errors.raise(MPI.ERR_RANK, notAMember(role, peer));
    }

    private String notAMember(String role, int peer) {
        return "%s %d is not a rank of a %s of %d"
                .formatted(role, peer, hasTwoGroups ? "remote group" : "communicator", peers);
    }

    MPIException unusable() {
        return this == BEFORE_INIT
                ? Environment.notRunning()
                : errors.unusable(MPI.ERR_COMM, "the communicator is null or has been freed");
    }
}
