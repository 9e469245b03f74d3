package io.tandem.internal.progress;

import io.tandem.ProgressEngine;
import io.tandem.ProgressPolicy;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Callers move the data, and a background thread does when they do not.
 *
 * <p>Waking a thread costs as much as ten small collectives, so posting never does it. While callers are active the
 * thread only looks in on a timer. After a tick in which none was, it takes the engine and sleeps on the links, until a
 * caller wants the engine back.
 */
public final class AsyncPolicy implements ProgressPolicy {
    private static final long TICK_NS = TimeUnit.MILLISECONDS.toNanos(1);
    /** Each look takes the core from a caller for a moment, so they get rarer while callers are very busy. */
    private static final long LONGEST_TICK_NS = 8 * TICK_NS;

    private static final long BUSY_CALLS_PER_TICK = 50;

    @Override
    public boolean callersDrive() {
        return true;
    }

    @Override
    public void start(ProgressEngine engine) {
        ProgressThread.start("tandem-async", engine, () -> standIn(engine));
    }

    private static void standIn(ProgressEngine engine) {
        long tickNs = TICK_NS;
        while (engine.isOpen() && !Thread.currentThread().isInterrupted()) {
            long seen = engine.callerActivity();
            long reads = readsOf(engine);
            LockSupport.parkNanos(tickNs);
            long now = engine.callerActivity();
            boolean busy = now - seen > BUSY_CALLS_PER_TICK * (tickNs / TICK_NS);
            tickNs = busy ? Math.min(2 * tickNs, LONGEST_TICK_NS) : TICK_NS;
            if (now == seen) {
                engine.drive();
            } else if (!busy || readsOf(engine) == reads) {
                // Callers that only post would otherwise keep every transfer waiting.
                while (engine.doWork() > 0 && engine.callerActivity() == now) {
                    Thread.onSpinWait();
                }
            }
        }
    }

    /** Busy callers that also wait need no help, which would only take their messages out of the lane. */
    private static long readsOf(ProgressEngine engine) {
        return engine instanceof PolicyEngine own ? own.reads() : 0;
    }

    @Override
    public String toString() {
        return "async";
    }
}
