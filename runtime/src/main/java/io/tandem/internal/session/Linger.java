package io.tandem.internal.session;

import io.tandem.transport.internal.Network;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Closes a network without losing what it has sent. That takes each TCP peer's answer, and a peer under "caller" may be
 * computing. So after a moment the wait moves to a thread, which keeps the JVM alive until it is over.
 */
final class Linger {
    private static final long WAIT_IN_CLOSE_NS = TimeUnit.MILLISECONDS.toNanos(250);

    private Linger() {}

    static void closeOnceDrained(Network network) {
        network.shutDown();
        if (drain(network, WAIT_IN_CLOSE_NS)) {
            return;
        }
        CountDownLatch over = new CountDownLatch(1);
        Thread exitHook = new Thread(() -> await(over), "tandem-linger-exit");
        try {
            Runtime.getRuntime().addShutdownHook(exitHook);
        } catch (IllegalStateException closedByShutdownHook) {
            drain(network, Long.MAX_VALUE);
            return;
        }
        Thread.ofPlatform().name("tandem-linger").daemon(false).start(() -> finish(network, over, exitHook));
    }

    private static void finish(Network network, CountDownLatch over, Thread exitHook) {
        try {
            drain(network, Long.MAX_VALUE);
        } finally {
            over.countDown();
        }
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and has only waited for this.
        }
    }

    /** Closes the network if it drains in time. */
    private static boolean drain(Network network, long timeoutNs) {
        boolean interrupted = false;
        long startNs = System.nanoTime();
        for (long leftNs = timeoutNs; leftNs > 0 && !network.isDrained(); ) {
            interrupted |= Thread.interrupted();
            network.sleep(Math.min(leftNs, WAIT_IN_CLOSE_NS));
            leftNs = timeoutNs - (System.nanoTime() - startNs);
        }
        boolean drained = network.isDrained();
        if (drained) {
            network.close();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return drained;
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
