package io.tandem.internal.drive;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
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

    private final Queue<Thread> contenders = new ConcurrentLinkedQueue<>();
    /** Whether the queue may hold commands. Every call and every spin asks, and this is cheaper than asking the queue. */
    private volatile boolean posted;

    private volatile boolean holderAsleep;
    private long lastHolder = NOBODY;
    private long postedCommandsRun;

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

    public boolean isFree() {
        return holder.get() == NOBODY;
    }

    /** Lets go, after running any commands that came too late for this holder and too early for the next. */
    public void release() {
        holder.set(NOBODY);
        while (posted && tryTake()) {
            runCommands();
            holder.set(NOBODY);
        }
        wakeContender();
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

    /** For the holder: returns how many commands have come through the queue so far. */
    public long postedCommandsRun() {
        return postedCommandsRun;
    }

    /** For the holder: runs one command. */
    public void run(Command command) {
        try {
            command.execute();
        } catch (Throwable thrown) {
            machine.crashed(thrown);
        }
    }

    /** For the holder: runs the queued commands and one duty cycle, and returns the work count. */
    public int doWork() {
        int work = runCommands();
        try {
            return work + machine.doWork();
        } catch (Throwable thrown) {
            machine.crashed(thrown);
            return work + 1;
        }
    }

    /** For the holder: sleeps unless a command waits or {@code reason} holds. Who makes it hold must wake the holder. */
    public void sleepUnless(Condition reason, long timeoutNs) {
        holderAsleep = true;
        try {
            if (!posted && !reason.isReady()) {
                machine.sleep(timeoutNs);
            }
        } catch (Throwable thrown) {
            machine.crashed(thrown);
        } finally {
            holderAsleep = false;
        }
    }

    public void wakeHolder() {
        if (holderAsleep) {
            machine.wakeUp();
        }
    }

    /** Has the present thread unparked when its turn comes. It must check {@link #isFree} before it parks. */
    public void joinContenders() {
        contenders.add(Thread.currentThread());
    }

    /** Gives up the place in line. The turn passes on, in case it had come and this thread does not take it. */
    public void leaveContenders() {
        contenders.remove(Thread.currentThread());
        if (isFree()) {
            wakeContender();
        }
    }

    public boolean hasContenders() {
        return !contenders.isEmpty();
    }

    private int drainCommands() {
        posted = false;
        int count = 0;
        for (Command command = commands.poll(); command != null; command = commands.poll()) {
            run(command);
            count++;
            postedCommandsRun++;
        }
        return count;
    }

    private void wakeContender() {
        Thread next = contenders.peek();
        if (next != null) {
            LockSupport.unpark(next);
        }
    }
}
