package io.tandem.internal.window;

import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Departure;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Header;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntHashSet;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Window locks. The target's engine keeps each lock and grants it in the order of asking, so nobody starves.
 *
 * <pre>
 * LOCK(window, ticket, exclusive)  ──►
 *                                  ◄──  GRANT(ticket, whether the window exists)
 * UNLOCK(window)                   ──►
 * </pre>
 */
public final class LockProtocol implements Protocol {
    private final Engine engine;
    private final Int2ObjectHashMap<Lock> locks = new Int2ObjectHashMap<>();
    private final Long2ObjectHashMap<Acquire> asked = new Long2ObjectHashMap<>();
    private long lastTicket;

    /** A rank's wish for a lock, with the number that the rank has given it. Those begin at 1. */
    public record Application(int rank, long ticket) {}

    /** A lock for which ranks are waiting. */
    public record Contest(Set<Integer> holders, List<Application> queue) {}

    private record Applicant(Peer origin, long ticket, boolean exclusive) {}

    private static final class Lock {
        final IntHashSet holders = new IntHashSet();
        final ArrayDeque<Applicant> queue = new ArrayDeque<>();
        boolean exclusive;

        void release(Peer holder) {
            holders.remove(holder.rank());
            grant();
        }

        void grant() {
            while (!queue.isEmpty()
                    && (holders.isEmpty() || !(exclusive || queue.element().exclusive()))) {
                Applicant next = queue.remove();
                holders.add(next.origin().rank());
                exclusive = next.exclusive();
                answer(next, true);
            }
        }
    }

    LockProtocol(Engine engine) {
        this.engine = engine;
    }

    void open(int windowId) {
        locks.put(windowId, new Lock());
    }

    void close(int windowId) {
        locks.remove(windowId).queue.forEach(applicant -> answer(applicant, false));
    }

    /** Waits for the lock on a part. Safe from any thread, as is {@link #release}. */
    void acquire(Part part, boolean exclusive) {
        new Acquire(part, exclusive).run();
    }

    void release(Part part) {
        new Release(part).run();
    }

    /** For a hang report: returns this rank's locks that are in demand. */
    public List<Contest> contests() {
        return locks.values().stream()
                .filter(lock -> !lock.queue.isEmpty())
                .map(lock -> new Contest(
                        Set.copyOf(lock.holders),
                        lock.queue.stream()
                                .map(applicant ->
                                        new Application(applicant.origin().rank(), applicant.ticket()))
                                .toList()))
                .toList();
    }

    /** Returns the ticket of an operation that waits for a lock, and 0 for any other. */
    public static long ticketOf(Operation operation) {
        return operation instanceof Acquire acquire ? acquire.ticket : 0;
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        if (frame == Frame.GRANT) {
            Failure freed = new Failure(Reason.ACCESS_REFUSED, "the target has freed the window");
            conclude(header.first, header.second == 0 ? freed : null);
            return;
        }
        Lock lock = locks.get((int) header.first);
        Applicant applicant = new Applicant(peer, header.second, header.third != 0);
        if (lock != null && frame == Frame.UNLOCK) {
            lock.release(peer);
        } else if (lock != null) {
            lock.queue.add(applicant);
            lock.grant();
        } else if (frame == Frame.LOCK) {
            answer(applicant, false);
        }
    }

    @Override
    public void peerClosed(Peer peer) {
        for (Acquire acquire : List.copyOf(asked.values())) {
            if (acquire.part.worldRank() == peer.rank()) {
                conclude(acquire.ticket, peer.closedFailure());
            }
        }
    }

    /** Not sooner: a closing rank still completes the accesses that it made under its locks. */
    @Override
    public void peerGone(Peer peer) {
        for (Lock lock : locks.values()) {
            lock.queue.removeIf(applicant -> applicant.origin().equals(peer));
            lock.release(peer);
        }
    }

    private void conclude(long ticket, @Nullable Failure failure) {
        Acquire acquire = asked.remove(ticket);
        if (acquire != null) {
            acquire.conclude(failure);
        }
    }

    private static void answer(Applicant applicant, boolean granted) {
        applicant.origin().outbox().signal(Frame.GRANT.type(), applicant.ticket(), granted ? 1 : 0, 0, null);
    }

    private final class Acquire extends Operation {
        private final Part part;
        private final boolean exclusive;
        private long ticket;

        Acquire(Part part, boolean exclusive) {
            super(LockProtocol.this.engine);
            this.part = part;
            this.exclusive = exclusive;
        }

        @Override
        protected void begin() {
            Peer target = engine.peer(part.worldRank());
            if (target.isClosed()) {
                conclude(target.closedFailure());
                return;
            }
            ticket = ++lastTicket;
            asked.put(ticket, this);
            target.outbox().signal(Frame.LOCK.type(), part.windowId(), ticket, exclusive ? 1 : 0, null);
        }

        @Override
        protected void giveUp(Failure reason) {
            LockProtocol.this.conclude(ticket, reason);
        }

        void conclude(@Nullable Failure failure) {
            if (failure != null) {
                noteFailure(failure);
            }
            finish();
        }

        @Override
        protected String kind() {
            return "lock";
        }

        @Override
        public String toString() {
            return "lock of rank " + part.member();
        }
    }

    private final class Release extends Operation implements Departure {
        private final Part part;

        Release(Part part) {
            super(LockProtocol.this.engine);
            this.part = part;
        }

        @Override
        protected void begin() {
            engine.peer(part.worldRank()).outbox().signal(Frame.UNLOCK.type(), part.windowId(), 0, 0, this);
        }

        @Override
        public void departed(boolean delivered) {
            finish();
        }

        @Override
        protected String kind() {
            return "unlock";
        }

        @Override
        public String toString() {
            return "unlock of rank " + part.member();
        }
    }
}
