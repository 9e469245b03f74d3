package io.tandem.internal.drive;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** How threads post to a machine and wait for it: by running it themselves where they may, or else through its owner. */
@SuppressWarnings("ThreadPriorityCheck") // Yielding lets a thread that shares the core run; nothing relies on it.
public final class Driver {
    /** A timeout that never passes. */
    public static final long FOREVER = Long.MAX_VALUE;

    /** A thread with a core of its own looks this often for a message before it reads the clock: 10 to 20 microseconds. */
    private static final int LOOKS = 256;

    /** Bounds a turn, so that a stream of work hides no interrupt and no deadline. */
    private static final int CYCLES_PER_TURN = 256;

    /** Nothing preempts a virtual thread, so one that never has to wait long gives up its carrier this often. */
    private static final long CARRIER_SLICE_NS = TimeUnit.MILLISECONDS.toNanos(4);

    private static final int TURNS_PER_LOOK_AT_CLOCK = 256;

    /**
     * A yield that takes this long shows that a progress thread's core is not its own after all, as when workers compute beside it.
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

    private final Machine machine;
    private final Baton baton;
    private final Sleepers sleepers;
    private volatile boolean callersDrive = true;
    private volatile Patience callerPatience;

    /** Racing callers may lose an update of this or the next two, and readers may see an old one. Only a change matters. */
    private long callerActivity;

    private int turns;

    /** Whether a caller that runs the machine is between two turns. Racing callers may clear it early. */
    private boolean callerYields;

    private long carrierSharedAtNs = System.nanoTime();

    public Driver(Machine machine, Patience callerPatience) {
        this.machine = machine;
        this.baton = new Baton(machine);
        this.sleepers = new Sleepers(baton);
        this.callerPatience = callerPatience;
    }

    public Baton baton() {
        return baton;
    }

    public void letCallersDrive(boolean allowed) {
        callersDrive = allowed;
    }

    public void setCallerPatience(Patience patience) {
        callerPatience = patience;
    }

    public long callerActivity() {
        return callerActivity;
    }

    /** See {@link Machine#cycle}. */
    public long reads() {
        return machine.cycle();
    }

    /** Returns whether a caller is waiting inside a call and is not asleep. It will go on as soon as it gets a core. */
    public boolean isAttended() {
        return callerYields || (baton.isHeldAwake() && !baton.isHeldByCurrentThread());
    }

    /** Takes the baton for a caller, if it may and the baton is free. All that was posted before has then run. */
    public boolean enter() {
        Headroom.TO_START.accept(callerActivity);
        return take();
    }

    /** As {@link #enter}, for a caller that is waiting for what it has started. */
    public boolean reenter() {
        Headroom.TO_WAIT.accept(callerActivity);
        return take();
    }

    private boolean take() {
        if (!callersDrive) {
            return false;
        }
        callerActivity++;
        if (!baton.tryTake()) {
            return false;
        }
        baton.runCommands();
        return true;
    }

    /** Undoes {@link #enter}. A caller that has missed the baton may share this core, and then needs that too. */
    public void leave() {
        baton.release();
        if (baton.takeWish()) {
            Thread.yield();
        }
        if (++turns % TURNS_PER_LOOK_AT_CLOCK == 0 && Thread.currentThread().isVirtual()) {
            shareCarrier();
        }
    }

    /** Has the machine's owner run a command, after all that this thread submitted before. Does not block. */
    public void submit(Command command) {
        if (enter()) {
            baton.run(command);
            leave();
        } else {
            handOver(command);
        }
    }

    /** As {@link #submit}, and then runs the machine for a moment, which is all that a short wait for a goal takes. */
    public void submit(Command command, Condition goal) {
        if (enter()) {
            baton.run(command);
            spin(goal, callerLooks());
            leave();
        } else {
            handOver(command);
        }
    }

    /** As {@link #submit}, for a thread that may be the owner itself. The command then runs when it lets go. */
    public void post(Command command) {
        baton.post(command);
        if (reenter()) {
            baton.release();
        }
    }

    /** For a caller that waits without running the machine: yields, or returns false if it should let go of the baton. */
    public boolean linger() {
        Thread thread = Thread.currentThread();
        if (thread.isVirtual() && owesCarrier()) {
            // So that it pays as it leaves.
            turns = -1;
            return false;
        }
        if (callerPatience.awakeNs() == 0 || baton.isNeeded() || thread.isInterrupted()) {
            return false;
        }
        callerActivity++;
        Thread.yield();
        return true;
    }

    /** Runs one duty cycle if callers may and nobody else is. Returns the work count. */
    public int progress() {
        int work = 0;
        if (enter()) {
            work = baton.doWork(0);
            leave();
        }
        if (work == 0 && callerLooks() == 0) {
            // The caller may be polling for a peer that needs this core.
            Thread.yield();
        }
        return work;
    }

    /** For a policy's thread: runs one duty cycle unless another thread is. Returns the work count. */
    public int doWork() {
        if (!baton.tryTake()) {
            return 0;
        }
        int work = baton.doWork(0);
        baton.release();
        return work;
    }

    /** Runs the machine for a moment or until {@code goal} is ready, if a caller may. Returns whether there was work. */
    public boolean takeTurn(Condition goal) {
        if (!reenter()) {
            askForBaton();
            return false;
        }
        boolean worked = spin(goal, callerLooks());
        leave();
        return worked;
    }

    /** Waits until {@code goal} is ready, the time is over or the thread is interrupted. The flag stays set. */
    public Outcome await(Condition goal, long timeoutNs) {
        return run(goal, true, callerPatience, timeoutNs);
    }

    /** For a policy's thread: runs the machine until {@code goal} is ready or the thread is interrupted. */
    public void runUntil(Condition goal, Patience patience) {
        run(goal, false, patience, FOREVER);
    }

    /** Takes turns, and between idle ones first spins, then yields and then sleeps. Only a sleeper keeps the baton. */
    private Outcome run(Condition goal, boolean asCaller, Patience patience, long timeoutNs) {
        long startNs = System.nanoTime();
        long workedAtNs = startNs;
        long crowdedUntilNs = startNs;
        boolean inLine = false;
        try {
            while (!goal.isReady()) {
                if (Thread.currentThread().isInterrupted()) {
                    return Outcome.INTERRUPTED;
                }
                boolean worked = asCaller ? takeTurn(goal) : doWork() > 0;
                if (goal.isReady()) {
                    break;
                }
                long nowNs = System.nanoTime();
                long leftNs = timeoutNs == FOREVER ? FOREVER : timeoutNs - (nowNs - startNs);
                if (leftNs <= 0) {
                    return Outcome.TIMED_OUT;
                }
                if (worked) {
                    workedAtNs = nowNs;
                } else if (nowNs - workedAtNs >= patience.awakeNs() || nowNs - crowdedUntilNs < 0) {
                    if (!inLine && (callersDrive || !asCaller)) {
                        inLine = true;
                        sleepers.join();
                    }
                    sleepers.sleep(goal, leftNs);
                } else if (nowNs - workedAtNs >= patience.spinNs()) {
                    callerYields = asCaller && callersDrive;
                    Thread.yield();
                    callerYields = false;
                    if (!asCaller && patience.spinNs() > 0 && System.nanoTime() - nowNs > LATE_YIELD_NS) {
                        crowdedUntilNs = System.nanoTime() + CROWDED_FOR_NS;
                    }
                }
            }
            return Outcome.READY;
        } finally {
            if (inLine) {
                // A policy's thread that is next in line must not take the engine from a caller that has just woken.
                callerActivity += asCaller ? 1 : 0;
                sleepers.leave();
            }
        }
    }

    /** For the baton's holder. Returns whether there was work. */
    private boolean spin(Condition goal, int looks) {
        int cycles = 0;
        while (!goal.isReady() && baton.doWork(looks) > 0 && ++cycles < CYCLES_PER_TURN && !baton.isWanted()) {
            callerActivity++;
        }
        return cycles > 0;
    }

    /** Returns how often a waiting caller may look for a message before it yields. */
    public int callerLooks() {
        return callerPatience.spinNs() > 0 ? LOOKS : 0;
    }

    /** A yield would not do: the JDK's scheduler may give the carrier straight back, again and again. */
    private void shareCarrier() {
        if (owesCarrier()) {
            LockSupport.parkNanos(1);
            carrierSharedAtNs = System.nanoTime();
        }
    }

    private boolean owesCarrier() {
        return System.nanoTime() - carrierSharedAtNs > CARRIER_SLICE_NS;
    }

    private void handOver(Command command) {
        askForBaton();
        post(command);
    }

    private void askForBaton() {
        if (baton.isHeldByCurrentThread()) {
            throw new IllegalStateException("a reduction must not call Tandem: it runs inside the engine");
        }
        if (callersDrive) {
            baton.want();
        }
    }
}
