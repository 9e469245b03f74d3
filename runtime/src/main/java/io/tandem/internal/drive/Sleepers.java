package io.tandem.internal.drive;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The threads that have waited too long to stay awake. The first in line is the lookout: it sleeps on the machine, holding
 * the baton, or naps while others use that. The rest are parked until their goals or their turns come. So a thread that is
 * busy communicating never has to wake a sleeper merely because it lets go of the baton.
 */
final class Sleepers {
    private static final long NAP_NS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Each thread's signal, kept so that a wait allocates little. */
    private static final class Unparkers extends ThreadLocal<Runnable> {
        @Override
        protected Runnable initialValue() {
            Thread self = Thread.currentThread();
            return () -> LockSupport.unpark(self);
        }
    }

    private final Baton baton;
    private final Queue<Thread> line = new ConcurrentLinkedQueue<>();

    @SuppressWarnings("ThreadLocalUsage") // The runtime keeps no static state.
    private final ThreadLocal<Runnable> unparkers = new Unparkers();

    Sleepers(Baton baton) {
        this.baton = baton;
    }

    /** For a thread that may run the machine. It stays in line until its wait ends. */
    void join() {
        line.add(Thread.currentThread());
    }

    void leave() {
        line.remove(Thread.currentThread());
        // Even if this was not the lookout: its turn may have come just now.
        LockSupport.unpark(line.peek());
    }

    /** Sleeps until there may be something to do. */
    void sleep(Condition goal, long timeoutNs) {
        if (!Thread.currentThread().equals(line.peek())) {
            park(goal, timeoutNs);
            return;
        }
        if (baton.tryTake()) {
            baton.sleepUnless(goal, timeoutNs);
            baton.release();
            if (!baton.takeWish()) {
                return;
            }
        }
        park(goal, Math.min(timeoutNs, NAP_NS));
    }

    private void park(Condition goal, long timeoutNs) {
        Runnable signal = unparkers.get();
        goal.watch(signal);
        if (!goal.isReady()) {
            LockSupport.parkNanos(this, timeoutNs);
        }
        goal.unwatch(signal);
    }
}
