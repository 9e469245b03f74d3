package io.tandem.internal.drive;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** How callers post to a machine and wait for it: by running it themselves where they may, or else through its owner. */
@SuppressWarnings("ThreadPriorityCheck") // Yielding lets a rank that shares the core run; nothing relies on it.
public final class Driver {
    /** A timeout that never passes. */
    public static final long FOREVER = Long.MAX_VALUE;
    /** Reading the clock costs as much as a message, so a spinning thread does it only this often. */
    private static final int SPINS_PER_LOOK = 32;

    /**
     * A yield that takes this long shows that a thread's core is not its own after all, as when workers compute beside it.
     * It then sleeps between pieces of work for a while, which takes nothing from them. Sleeping can halve the speed of a
     * transfer, so the kernel's own work on packets must not count, nor a compiler thread for long after it is done.
     */
    private static final long LATE_YIELD_NS = TimeUnit.MICROSECONDS.toNanos(500);

    private static final long CROWDED_FOR_NS = TimeUnit.MILLISECONDS.toNanos(10);

    /** How a wait ended. */
    public enum Outcome {
        READY,
        TIMED_OUT,
        INTERRUPTED
    }

    /** Each thread's signal, kept so that a wait allocates nothing. */
    private static final class Unparkers extends ThreadLocal<Runnable> {
        @Override
        protected Runnable initialValue() {
            Thread self = Thread.currentThread();
            return () -> LockSupport.unpark(self);
        }
    }

    private final Baton baton;
    private final AtomicLong callerActivity = new AtomicLong();

    @SuppressWarnings("ThreadLocalUsage") // The runtime keeps no static state.
    private final ThreadLocal<Runnable> unparkers = new Unparkers();

    private volatile boolean callersDrive = true;
    private volatile Patience callerPatience;

    public Driver(Machine machine, Patience callerPatience) {
        this.baton = new Baton(machine);
        this.callerPatience = callerPatience;
    }

    public Baton baton() {
        return baton;
    }

    public boolean callersDrive() {
        return callersDrive;
    }

    public void letCallersDrive(boolean allowed) {
        callersDrive = allowed;
    }

    public Patience callerPatience() {
        return callerPatience;
    }

    public void setCallerPatience(Patience patience) {
        callerPatience = patience;
    }

    public long callerActivity() {
        return callerActivity.getOpaque();
    }

    /** Has the machine's owner run a command, after all that this thread submitted before. Does not block. */
    public void submit(Command command) {
        if (tryDrive()) {
            baton.runCommands();
            baton.run(command);
            baton.release();
            return;
        }
        refuseReentry();
        post(command);
    }

    /** As {@link #submit}, for a thread that may be the owner itself. The command then runs when it lets go. */
    public void post(Command command) {
        baton.post(command);
        if (tryDrive()) {
            baton.release();
        }
    }

    /** Runs one duty cycle if callers may and nobody else is. Returns the work count. */
    public int progress() {
        int work = 0;
        if (tryDrive()) {
            work = baton.doWork();
            baton.release();
        }
        if (work == 0 && callerPatience.spinNs() == 0) {
            // The caller may be polling for a peer that needs this core.
            Thread.yield();
        }
        return work;
    }

    /** Waits until {@code goal} is ready, and keeps the thread's interrupt flag for later. */
    public Outcome awaitUninterruptibly(Waitable goal) {
        boolean interrupted = false;
        while (await(goal, FOREVER) == Outcome.INTERRUPTED) {
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return Outcome.READY;
    }

    /** Waits until {@code goal} is ready, the time is over or the thread is interrupted. The flag stays set. */
    public Outcome await(Waitable goal, long timeoutNs) {
        long startNs = timeoutNs == FOREVER ? 0 : System.nanoTime();
        while (!goal.isReady()) {
            if (Thread.currentThread().isInterrupted()) {
                return Outcome.INTERRUPTED;
            }
            if (tryDrive()) {
                try {
                    runUntil(goal, true, callerPatience, remainingNs(startNs, timeoutNs));
                } finally {
                    baton.release();
                }
            } else {
                refuseReentry();
                standBy(goal, remainingNs(startNs, timeoutNs));
            }
            if (remainingNs(startNs, timeoutNs) <= 0 && !goal.isReady()) {
                return Outcome.TIMED_OUT;
            }
        }
        return Outcome.READY;
    }

    /** For the baton's holder: runs the machine until {@code goal} is ready, the time is over or it is interrupted. */
    public void runUntil(Condition goal, boolean asCaller, Patience patience, long timeoutNs) {
        long startNs = timeoutNs == FOREVER ? 0 : System.nanoTime();
        long idleSinceNs = 0;
        boolean idle = false;
        long crowdedAtNs = 0;
        boolean crowded = false;
        int spins = patience.spinNs() > 0 ? SPINS_PER_LOOK : 0;
        while (true) {
            boolean worked = baton.doWork() > 0;
            if (goal.isReady()) {
                return;
            }
            if (worked) {
                idle = false;
            }
            if (spins > 0) {
                spins--;
                Thread.onSpinWait();
                continue;
            }
            long remainingNs = remainingNs(startNs, timeoutNs);
            if (remainingNs <= 0 || Thread.currentThread().isInterrupted()) {
                return;
            }
            if (asCaller) {
                noteCallerActivity();
            }
            if (worked) {
                continue;
            }
            long nowNs = System.nanoTime();
            if (!idle) {
                idle = true;
                idleSinceNs = nowNs;
            }
            if (nowNs - idleSinceNs >= patience.awakeNs() || (crowded && nowNs - crowdedAtNs < CROWDED_FOR_NS)) {
                baton.sleepUnless(goal, remainingNs);
            } else if (nowNs - idleSinceNs < patience.spinNs()) {
                spins = SPINS_PER_LOOK;
            } else {
                Thread.yield();
                crowdedAtNs = System.nanoTime();
                crowded = patience.spinNs() > 0 && crowdedAtNs - nowNs > LATE_YIELD_NS;
            }
        }
    }

    /** Waits while another thread runs the machine, until the goal is ready or it is this thread's turn. */
    private void standBy(Waitable goal, long timeoutNs) {
        if (!callersDrive && becomesReadySoon(goal, timeoutNs)) {
            return;
        }
        Runnable signal = unparkers.get();
        boolean contends = callersDrive;
        goal.watch(signal);
        if (contends) {
            baton.joinContenders();
            baton.wakeHolder();
        }
        if (!goal.isReady() && !(callersDrive && baton.isFree())) {
            LockSupport.parkNanos(this, timeoutNs);
        }
        if (contends) {
            baton.leaveContenders();
        }
        goal.unwatch(signal);
    }

    private boolean becomesReadySoon(Waitable goal, long timeoutNs) {
        Patience patience = callerPatience;
        long startNs = System.nanoTime();
        for (long waitedNs = 0; waitedNs < Math.min(patience.awakeNs(), timeoutNs); ) {
            if (goal.isReady()) {
                return true;
            }
            if (waitedNs < patience.spinNs()) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
            waitedNs = System.nanoTime() - startNs;
        }
        return timeoutNs <= patience.awakeNs();
    }

    private boolean tryDrive() {
        if (!callersDrive) {
            return false;
        }
        noteCallerActivity();
        return baton.tryTake();
    }

    /** Racing callers may lose a count, which is harmless: only a change matters. */
    private void noteCallerActivity() {
        callerActivity.setOpaque(callerActivity.getPlain() + 1);
    }

    private void refuseReentry() {
        if (baton.isHeldByCurrentThread()) {
            throw new IllegalStateException("a reduction must not call Tandem: it runs inside the engine");
        }
    }

    private static long remainingNs(long startNs, long timeoutNs) {
        return timeoutNs == FOREVER ? FOREVER : timeoutNs - (System.nanoTime() - startNs);
    }
}
