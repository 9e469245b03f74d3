package io.tandem.internal.drive;

import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;

/**
 * The right to run a machine, and what passes between its holder and the other threads.
 *
 * <p>Every hand-over is the same pattern: one side writes its news and then reads the other's state, and the other side
 * does the reverse, all with volatile accesses. So a command is never left behind by a holder that lets go, and a
 * holder never sleeps through one.
 */
public final class Baton {
    private static final long NOBODY = 0;
    private static final int COMMANDS_PER_CHUNK = 256;

    private final Machine machine;
    private final AtomicLong holder = new AtomicLong(NOBODY);
    /** Each command is a request that its caller has made, so this grows no faster than the callers' own memory. */
    private final Queue<Command> commands = new MpscUnboundedAtomicArrayQueue<>(COMMANDS_PER_CHUNK);

    /** Whether the queue may hold commands. Every call and every spin asks, and this is cheaper than asking the queue. */
    private volatile boolean posted;

    /** Whether a caller has found the baton taken, since a holder last gave way. */
    private volatile boolean wanted;

    private volatile boolean holderAsleep;
    private long lastHolder = NOBODY;

    public Baton(Machine machine) {
        this.machine = machine;
    }

    /** Takes the baton if it is free. */
    public boolean tryTake() {
        long thread = Thread.currentThread().threadId();
        long present = holder.compareAndExchange(NOBODY, thread);
        if (present == NOBODY) {
            if (lastHolder != thread) {
                lastHolder = thread;
                machine.ownerChanged();
            }
            return true;
        }
        return false;
    }

    public boolean isHeldByCurrentThread() {
        return holder.get() == Thread.currentThread().threadId();
    }

    boolean isHeldAwake() {
        return holder.get() != NOBODY && !holderAsleep;
    }

    /** Lets go, after running any commands that came too late for this holder and too early for the next. */
    public void release() {
        holder.set(NOBODY);
        while (posted && tryTake()) {
            runCommands();
            holder.set(NOBODY);
        }
    }

    /** Queues a command for the holder. Commands run in the order in which they were queued. */
    public void post(Command command) {
        commands.add(command);
        posted = true;
        wakeHolder();
    }

    /** For the holder: runs the queued commands and returns their number. */
    public int runCommands() {
        return posted ? drainCommands() : 0;
    }

    /** For the holder: runs one command. */
    public void run(Command command) {
        try {
            machine.resume();
            command.execute();
        } catch (Throwable thrown) {
            machine.crashed(thrown);
        }
    }

    /** For the holder: runs the queued commands and one duty cycle, and returns the work count. */
    int doWork(int looks) {
        int work = runCommands();
        try {
            return work + machine.doWork(work > 0 ? 0 : looks);
        } catch (Throwable thrown) {
            machine.crashed(thrown);
            return work + 1;
        }
    }

    /** For the holder: sleeps unless it is needed or {@code reason} holds. Who makes that hold must wake the holder. */
    public void sleepUnless(Condition reason, long timeoutNs) {
        holderAsleep = true;
        try {
            if (!posted && !wanted && !reason.isReady()) {
                machine.sleep(timeoutNs);
            }
        } catch (Throwable thrown) {
            machine.crashed(thrown);
        } finally {
            holderAsleep = false;
        }
    }

    /** Asks the holder to let go soon. */
    void want() {
        wanted = true;
        wakeHolder();
    }

    boolean isWanted() {
        return wanted;
    }

    boolean isNeeded() {
        return wanted || posted;
    }

    /** For a thread that has just let go: returns whether another was waiting for that. */
    boolean takeWish() {
        if (!wanted) {
            return false;
        }
        wanted = false;
        return true;
    }

    public void wakeHolder() {
        if (holderAsleep) {
            machine.wakeUp();
        }
    }

    private int drainCommands() {
        posted = false;
        int count = 0;
        for (Command command = commands.poll(); command != null; command = commands.poll()) {
            run(command);
            count++;
        }
        return count;
    }
}
