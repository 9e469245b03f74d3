package io.tandem;

/** A session's engine as a {@link ProgressPolicy} sees it. It has one owner at a time, whichever threads call here. */
public interface ProgressEngine {
    /** Moves whatever data can move now, unless another thread is doing so. Never blocks. Returns the work count. */
    int doWork();

    /**
     * Takes the engine and moves data, sleeping while there is none, until the session closes or fails, this thread is
     * interrupted or, where callers drive, one of them wants the engine. If a caller is waiting for a message now, this
     * only waits with it.
     */
    void drive();

    /** Returns a number that changes whenever a caller drives the engine, or is found awake inside a call. */
    long callerActivity();

    /** Returns false once the session has failed or begun to close. The policy's threads should then end. */
    boolean isOpen();

    /** Fails the job because the policy can no longer move its data. */
    void fail(String message, Throwable cause);
}
