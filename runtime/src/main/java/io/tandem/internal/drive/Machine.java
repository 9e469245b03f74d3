package io.tandem.internal.drive;

/** A state machine that one thread at a time may run. */
public interface Machine {
    /**
     * Does some of what can be done now, without blocking, and returns how much that was.
     *
     * @param looks how often it may look for news if it has nothing else to do
     */
    int doWork(int looks);

    /** Comes before every command. The machine takes up what it has put off while nobody ran it. */
    void resume();

    /** Blocks until there may be work, {@link #wakeUp} is called, the thread is interrupted or the time is over. */
    void sleep(long timeoutNs);

    /** Ends the present or the next {@link #sleep}. Safe from any thread. */
    void wakeUp();

    /** The present thread has become the owner. */
    void ownerChanged();

    /** The machine or a command threw. It must fail all that waits on it, and accept further commands. */
    void crashed(Throwable cause);

    /** Counts the times that the owner has looked for input. Any thread may ask, and may get an old count. */
    default long cycle() {
        return 0;
    }
}
