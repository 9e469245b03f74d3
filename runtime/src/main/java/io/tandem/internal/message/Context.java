package io.tandem.internal.message;

import io.tandem.Group;
import io.tandem.PointToPoint;
import io.tandem.Request;
import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.engine.Peer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's identity. Each member picks the numbers of its own mailboxes and tells the others, so ranks never
 * have to agree on a free number, and a message cannot arrive before its mailbox exists.
 */
public final class Context {
    static final int CHANNELS = 3;

    private final Channel messages = new Channel(this, 0);
    private final Channel collectives = new Channel(this, 1);
    private final Channel housekeeping = new Channel(this, 2);
    private final PostOffice office;
    private final Engine engine;
    private final int ownId;
    private String name = "";
    private Group group = Group.of();
    private int rank;
    private int[] ids = {};
    private @Nullable Peer[] peers = {};
    private int deathsAcknowledged;
    private boolean disconnected;
    private volatile boolean defined;
    private volatile @Nullable Request forming;
    private volatile boolean closed;

    Context(PostOffice office, int ownId) {
        this.office = office;
        this.engine = office.engine();
        this.ownId = ownId;
    }

    /** Names the members and their {@link #ownId}s. Comes before the context is shown to another thread. */
    public Context define(String name, Group group, int worldRank, int[] ids) {
        this.name = name;
        this.group = group;
        this.rank = group.rankOf(worldRank);
        this.ids = ids;
        peers = new Peer[ids.length];
        countForeigners(1);
        defined = true;
        passOnRevocation();
        return this;
    }

    /** Notes that the array of ids is filled only once {@code request} is done. */
    public void formedBy(Request request) {
        forming = request;
    }

    public int ownId() {
        return ownId;
    }

    /** Returns how many contexts this rank made before this one. */
    public int number() {
        return ownId / CHANNELS;
    }

    public int idOn(int member) {
        return ids[member];
    }

    public Peer peer(int member) {
        Peer peer = peers[member];
        if (peer == null) {
            peer = engine.peer(group.worldRank(member));
            peers[member] = peer;
        }
        return peer;
    }

    /** Returns the members that are known to have died, in order. For the engine's owner, as are the next two. */
    public int[] failedMembers() {
        return engine.deaths().all().stream()
                .mapToInt(peer -> group.rankOf(peer.rank()))
                .filter(member -> member >= 0)
                .sorted()
                .toArray();
    }

    int[] acknowledgeDeaths() {
        deathsAcknowledged = engine.deaths().all().size();
        return failedMembers();
    }

    /** Returns the death of a member that the program has not asked about yet. */
    @Nullable
    Failure unacknowledgedDeath() {
        List<Peer> dead = engine.deaths().all();
        for (int i = deathsAcknowledged; i < dead.size(); i++) {
            if (group.rankOf(dead.get(i).rank()) >= 0) {
                return dead.get(i).closedFailure();
            }
        }
        return null;
    }

    /** Returns whether the members and their ids are known. */
    boolean isFormed() {
        return defined && (!(forming instanceof Operation request) || (request.isDone() && request.failure() == null));
    }

    public boolean isClosed() {
        return closed;
    }

    /** After most failures the members may well go different ways, so that their tallies prove nothing. */
    public void collectiveFailed(Failure why) {
        if (why.reason() != Reason.REDUCTION_FAILED && why.reason() != Reason.ARENA_CLOSED) {
            for (Peer peer : engine.peers().active()) {
                if (group.rankOf(peer.rank()) >= 0) {
                    peer.tally().spoil();
                }
            }
        }
    }

    /** Returns whether operations may start, and {@code member} is a rank. If not, the checks below find out more. */
    boolean admits(int member) {
        return member >= 0 && member < ids.length && !closed && forming == null;
    }

    public Group group() {
        return group;
    }

    /** Returns -1 for the context through which an intercommunicator reaches its remote group. */
    public int rank() {
        return rank;
    }

    public int size() {
        return ids.length;
    }

    /** Returns the channel of the user's own messages. */
    public Channel messages() {
        return messages;
    }

    public Channel collectives() {
        return collectives;
    }

    /** Returns the channel on which some members form a communicator without the others. */
    public Channel housekeeping() {
        return housekeeping;
    }

    List<Channel> channels() {
        return List.of(messages, collectives, housekeeping);
    }

    /** Returns whom a receive from {@code source} waits for. */
    Needs needsOf(int source) {
        if (source != PointToPoint.ANY_SOURCE) {
            return Needs.rank(group.worldRank(source));
        }
        Set<Integer> members = new HashSet<>();
        for (int member = 0; member < group.size(); member++) {
            members.add(group.worldRank(member));
        }
        return new Needs(members, true);
    }

    /** Returns false if it was closed already. */
    synchronized boolean markClosed() {
        boolean wasOpen = !closed;
        closed = true;
        disconnect();
        return wasOpen;
    }

    /** From now on, a member of another job may die without failing this one. */
    public synchronized void disconnect() {
        if (!disconnected) {
            disconnected = true;
            countForeigners(-1);
        }
    }

    /** Throws {@link IllegalStateException} unless operations may start. */
    public void requireUsable(String call) {
        if (closed) {
            throw new IllegalStateException(call + " cannot use " + name + ", which is closed");
        }
        Request request = forming;
        if (request != null) {
            if (!request.isDone()) {
                throw new IllegalStateException(call + " cannot use " + name + " before its iduplicate is done");
            }
            request.await();
            forming = null;
            passOnRevocation();
        }
    }

    /** Throws {@link IllegalArgumentException} unless {@code member} is a rank of the communicator. */
    public void requireMember(int member, String call, String role) {
        if (member < 0 || member >= ids.length) {
            throw new IllegalArgumentException("rank %d: %s was given the %s %d, but %s has the ranks 0 to %d"
                    .formatted(rank < 0 ? engine.rank() : rank, call, role, member, name, ids.length - 1));
        }
    }

    @Override
    public String toString() {
        return name;
    }

    /** The news may have come before this rank knew whom to tell. */
    private void passOnRevocation() {
        if (engine.survives()) {
            Errand.start(engine, () -> office.revocations().passOn(this));
        }
    }

    private void countForeigners(int change) {
        for (int member = 0; member < group.size(); member++) {
            if (group.worldRank(member) >= engine.size()) {
                peer(member).countCommunicators(change);
            }
        }
    }
}
