package io.tandem.internal.session;

import io.tandem.internal.job.Membership;
import io.tandem.internal.job.environment.Grace;
import io.tandem.internal.job.environment.Threads;
import io.tandem.internal.job.link.Links;
import io.tandem.transport.internal.Network;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/**
 * Closes a network without losing what it has sent, and then leaves the job. That takes each TCP peer's answer, and a peer
 * under "caller" may be computing. So after a moment the wait moves to a thread, which keeps the JVM alive until every
 * peer has answered, the job has failed, or the grace after a signal is over.
 */
final class Linger {
    private static final long WAIT_IN_CLOSE_NS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Network network;
    private final Membership job;
    private final Queue<Integer> lost = new ConcurrentLinkedQueue<>();
    private volatile boolean jobFailed;

    /** Hears of lost peers from now on, since the engine has stopped. */
    Linger(Network network, Membership job) {
        this.network = network;
        this.job = job;
        Links links = job.links();
        if (links != null) {
            links.listen(news -> lost.add(news.peer()));
        }
    }

    void leaveOnceDrained() {
        job.onJobFailure(_ -> jobFailed = true);
        network.shutDown();
        if (!leaveWithin(WAIT_IN_CLOSE_NS)) {
            job.beginLeaving();
            Threads.runBeforeExit("tandem-linger", Grace.of(System.getenv()), () -> leaveWithin(Long.MAX_VALUE));
        }
    }

    private boolean leaveWithin(long timeoutNs) {
        boolean interrupted = false;
        long startNs = System.nanoTime();
        for (long leftNs = timeoutNs; leftNs > 0 && !isOver(); ) {
            interrupted |= Thread.interrupted();
            network.sleep(Math.min(leftNs, WAIT_IN_CLOSE_NS));
            leftNs = timeoutNs - (System.nanoTime() - startNs);
        }
        boolean over = isOver();
        if (over) {
            network.close();
            job.leave();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return over;
    }

    private boolean isOver() {
        while (!lost.isEmpty()) {
            network.drop(lost.remove());
        }
        return jobFailed || network.isDrained();
    }
}
