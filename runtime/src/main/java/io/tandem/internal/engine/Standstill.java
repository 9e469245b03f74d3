package io.tandem.internal.engine;

import io.tandem.internal.drive.Condition;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.exit.WayOut;
import io.tandem.internal.job.Membership;
import io.tandem.transport.internal.Header;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Frees a thread that waits for other ranks on its way out, with an exception or an exit code that nobody has seen yet. It
 * must not simply stop waiting, since the program may be right and its peers only slow. So it calls the roll:
 *
 * <pre>
 * ROLL_CALL(round)  ──►
 *                   ◄──  PRESENT(round, frames heard so far, or BUSY)
 * </pre>
 *
 * <p>If twice running every rank is blocked and has heard nothing new, the wait would never end. This rank then says
 * goodbye, which fails its own wait and those of its peers.
 */
public final class Standstill implements Protocol {
    private static final long BUSY = -1;
    private static final long ROUND_NS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int ROUNDS_BEFORE_NOTICE = 50;

    private final Engine engine;
    private final Membership job;
    private final long patienceNs;

    /** The threads that have waited for long, with no deadline, and what for. */
    private final Map<Thread, Blocked> blocked = new ConcurrentHashMap<>();

    /** How many frames have come, other than those of roll calls. A waiting thread may see an old value. */
    long frames;

    private long round;
    private int unanswered;
    private long total;
    private long lastTotal = BUSY;

    private record Blocked(Condition goal, long sinceNs) {}

    Standstill(Engine engine, Membership job, long patienceNs) {
        this.engine = engine;
        this.job = job;
        this.patienceNs = patienceNs;
    }

    /** Returns the threads that have waited for long, with no deadline, and since when. Safe from any thread. */
    public Map<Thread, Long> blockedSinceNs() {
        Map<Thread, Long> since = new HashMap<>();
        blocked.forEach((thread, wait) -> since.put(thread, wait.sinceNs()));
        return since;
    }

    /** Waits with no deadline. Unless it is interruptible, it keeps the thread's interrupt flag for later. */
    Driver.Outcome await(Condition goal, boolean interruptible) {
        boolean interrupted = false;
        Driver.Outcome outcome;
        while ((outcome = await(goal)) == Driver.Outcome.INTERRUPTED && !interruptible) {
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return outcome;
    }

    private Driver.Outcome await(Condition goal) {
        Driver.Outcome outcome;
        long heard;
        do {
            heard = frames;
            outcome = engine.driver().await(goal, patienceNs);
        } while (outcome == Driver.Outcome.TIMED_OUT && frames - heard > engine.size());
        if (outcome != Driver.Outcome.TIMED_OUT) {
            return outcome;
        }
        blocked.put(Thread.currentThread(), new Blocked(goal, System.nanoTime() - patienceNs));
        try {
            boolean onWayOut = WayOut.isExiting() || WayOut.HANDLING.isTaken() || WayOut.exceptionInHand() != null;
            return onWayOut ? awaitCallingTheRoll(goal) : engine.driver().await(goal, Driver.FOREVER);
        } finally {
            blocked.remove(Thread.currentThread());
        }
    }

    private Driver.Outcome awaitCallingTheRoll(Condition goal) {
        for (long rounds = 1; ; rounds++) {
            engine.driver().post(this::callTheRoll);
            Driver.Outcome outcome = engine.driver().await(goal, ROUND_NS);
            if (outcome != Driver.Outcome.TIMED_OUT) {
                return outcome;
            }
            if (rounds == ROUNDS_BEFORE_NOTICE && WayOut.RETHROWING.isTaken()) {
                String notice =
                        "tandem: rank " + engine.rank() + " has an exception in flight, but waits here for other ranks";
                new Throwable(notice, WayOut.exceptionInHand()).printStackTrace(System.err);
            }
        }
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        frames--;
        if (frame == Frame.ROLL_CALL) {
            peer.outbox().signal(Frame.PRESENT.type(), header.first, state(), 0, null);
        } else if (header.first == round) {
            count(header.second);
        }
    }

    /** It may never answer, so the round starts again. */
    @Override
    public void peerClosed(Peer peer) {
        round++;
        unanswered = 0;
    }

    private void callTheRoll() {
        if (unanswered > 0 || !engine.isRunning()) {
            return;
        }
        round++;
        total = 0;
        unanswered = 1;
        for (int rank = 0; rank < engine.size(); rank++) {
            if (rank != engine.rank() && !engine.peer(rank).isClosed()) {
                unanswered++;
                engine.peer(rank).outbox().signal(Frame.ROLL_CALL.type(), round, 0, 0, null);
            }
        }
        count(state());
        engine.settle();
    }

    private void count(long state) {
        total = state == BUSY || total == BUSY ? BUSY : total + state;
        if (--unanswered == 0) {
            if (total != BUSY && total == lastTotal) {
                job.announceException();
                engine.driver().post(() -> Closing.abandon(engine));
            }
            lastTotal = total;
        }
    }

    private long state() {
        // The roll does not reach all the ranks of another job.
        boolean still = !blocked.isEmpty()
                && engine.peers().active().stream()
                        .noneMatch(peer -> peer.isForeign() && peer.matters() && !peer.isClosed())
                && blocked.values().stream().noneMatch(wait -> wait.goal().isReady())
                && blocked.keySet().stream().noneMatch(this::hasBusyNeighbor)
                && engine.pendingOperations().stream().noneMatch(Operation::isMoving);
        return still ? frames : BUSY;
    }

    /** Another thread of the program could end the wait. Its group is the rank's, also where ranks share a JVM. */
    private boolean hasBusyNeighbor(Thread waiter) {
        ThreadGroup group = waiter.getThreadGroup();
        Thread[] threads = new Thread[group == null ? 0 : 2 * group.activeCount()];
        for (int left = group == null ? 0 : group.enumerate(threads); left > 0; left--) {
            Thread thread = threads[left - 1];
            boolean idle = thread.getState() == Thread.State.WAITING
                    || thread.getName().equals("DestroyJavaVM");
            if (!idle && !thread.isDaemon() && !blocked.containsKey(thread)) {
                return true;
            }
        }
        return false;
    }
}
