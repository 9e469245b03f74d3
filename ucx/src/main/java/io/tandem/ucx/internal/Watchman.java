package io.tandem.ucx.internal;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.memory.CLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/** Waits on the worker's descriptor, which Java's selector cannot, and wakes the rank that sleeps. It moves no data. */
final class Watchman extends Thread {
    private static final MemorySegment POLL = Objects.requireNonNull(CLibrary.findRequested("poll"));
    private static final short READABLE = 1;
    private static final int NO_TIMEOUT = -1;

    private final Worker worker;
    private final Network sleeper;
    private volatile boolean wanted;
    private volatile boolean dismissed;

    Watchman(Worker worker, Network sleeper) {
        super("tandem-ucx");
        setDaemon(true);
        this.worker = worker;
        this.sleeper = sleeper;
    }

    /** Comes after arming the worker. A watch outlasts a sleep that ends for another reason. */
    void watch() {
        if (!wanted) {
            wanted = true;
            LockSupport.unpark(this);
        }
    }

    /** Returns once it has let go of the descriptor. */
    void dismiss() {
        dismissed = true;
        worker.signal();
        LockSupport.unpark(this);
        boolean interrupted = false;
        while (isAlive()) {
            try {
                join();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        try (Arena arena = Arena.ofConfined()) {
            // A struct pollfd.
            MemorySegment watched = arena.allocate(JAVA_INT, 2);
            watched.set(JAVA_INT, 0, worker.eventDescriptor);
            watched.set(JAVA_SHORT, Integer.BYTES, READABLE);
            while (!dismissed) {
                if (wanted) {
                    CLibrary.call(POLL, watched.address(), 1, NO_TIMEOUT, 0, 0, 0);
                    // In this order, so that a sleeper who finds the watch still kept is woken.
                    wanted = false;
                    sleeper.wakeUp();
                } else {
                    interrupted(); // A program that interrupts all its threads must not make this one spin.
                    LockSupport.park(this);
                }
            }
        }
    }
}
