package io.tandem.internal.job;

/** Waiting for a thread that has been told to end. */
final class Threads {
    private Threads() {}

    /** An interrupt does not cut the wait short, since the caller relies on the thread's sockets being closed. */
    static void awaitEnd(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && !thread.equals(Thread.currentThread())) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
