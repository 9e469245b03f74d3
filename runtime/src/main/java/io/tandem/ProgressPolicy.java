package io.tandem;

import io.tandem.internal.progress.AsyncPolicy;
import io.tandem.internal.progress.CallerPolicy;
import io.tandem.internal.progress.DedicatedPolicy;
import io.tandem.internal.progress.OwnThreadPolicy;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Decides which threads move a session's data between {@code open} and {@code close}. Those two move it themselves
 * under every policy. The ranks of one job may differ in their policies.
 */
public interface ProgressPolicy {
    /** Returns whether a thread that calls Tandem may move data. If not, it hands its operation over and waits. */
    boolean callersDrive();

    /** Called once for each session, which {@code open} returns when this does. */
    void start(ProgressEngine engine);

    /** Whoever calls Tandem moves the data. No thread is started, and nothing moves between calls. */
    static ProgressPolicy caller() {
        return new CallerPolicy();
    }

    /** The default. A waiting caller moves the data, and a background thread does while no caller is waiting. */
    static ProgressPolicy async() {
        return new AsyncPolicy();
    }

    /** One thread, started for the purpose, moves all the data. */
    static ProgressPolicy dedicated() {
        return new DedicatedPolicy(OptionalInt.empty());
    }

    /** As {@link #dedicated()}, pinned to a core. {@code open} fails if the process may not use that core. */
    static ProgressPolicy dedicated(int core) {
        return new DedicatedPolicy(OptionalInt.of(core));
    }

    /** One thread of your own moves all the data of one session, by calling {@link OwnThread#run()}. */
    static OwnThread dedicatedOwnThread() {
        return new OwnThreadPolicy(Duration.ofSeconds(10));
    }

    /** A dedicated policy whose loop the user runs. The job fails if no thread has claimed it 10 s after opening. */
    interface OwnThread extends ProgressPolicy, Runnable {
        /**
         * Claims the loop, before or after {@code open}, and moves the session's data until it closes or fails. An
         * interrupt ends the loop and fails the job, since nobody else may move its data.
         *
         * @throws IllegalStateException if another thread has claimed the loop
         */
        @Override
        void run();
    }
}
