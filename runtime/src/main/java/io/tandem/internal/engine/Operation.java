package io.tandem.internal.engine;

import io.tandem.Request;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.drive.Command;
import io.tandem.internal.drive.Condition;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Watchers;
import io.tandem.internal.exit.WayOut;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Something that a caller asks of the engine, and the request by which it waits. The caller fills it in and calls {@link
 * #start}; from then until {@link #finish} only the engine touches it. It can then be started again, so the engine must
 * not touch it after finishing it. {@link #toString} names the call for errors and reports.
 */
public abstract class Operation extends Watchers implements Request, Command {
    private static final long ANY_THREAD = 0;

    protected final Engine engine;

    /** Its neighbours among the pending operations. */
    @Nullable
    Operation older;

    @Nullable
    Operation newer;

    private @Nullable Failure failure;
    private Recorder.@Nullable Recording recording;
    private @Nullable Thread waiter;
    private boolean mayBeParked;

    /** The thread of a blocking call, which is the only one that can be waiting. */
    private long soleWaiter = ANY_THREAD;

    /** Read and written with fences and not volatile, so that a blocking call pays for none that it does not need. */
    private boolean done;

    /** Why a wait ends though the operation stays pending, and whether that still holds. */
    private @Nullable Failure snag;

    private boolean snagged;

    protected Operation(Engine engine) {
        this.engine = engine;
    }

    /** Does the engine's first part, and sees to it that {@link #finish} follows, at once or later. */
    protected abstract void begin();

    /** For one that is {@linkplain Engine#park parked}: does its work in the lane, and returns whether that was all. */
    protected boolean sprint() {
        return false;
    }

    /** Returns the name under which a profile counts it, or null to leave it out. */
    protected abstract @Nullable String kind();

    /** For the engine's owner, while it is pending: returns whom it waits for. */
    public Needs needs() {
        return Needs.NOBODY;
    }

    /** For the engine's owner, while it is pending: returns whether it can get further with no rank making a call. */
    protected boolean isMoving() {
        return needs().worldRanks().isEmpty();
    }

    /** Lets go of the caller's buffers. */
    protected void releaseBuffers() {}

    /** The session is closing: fails the operation, unless it has gone too far to stop. */
    protected void giveUp(Failure reason) {}

    /** Returns whether a program may close its session without waiting for this. */
    protected boolean outlivesClose() {
        return false;
    }

    /** Returns whether any rank's message would do, this rank's own included. */
    protected boolean waitsForAnySource() {
        return false;
    }

    /** A caller is about to block until this is done. */
    protected void aboutToWait() {}

    /** Returns the status once it is done. */
    protected Status outcome() {
        return Status.EMPTY;
    }

    /** Hands the operation to the engine. */
    public final void start() {
        rearm();
        Recorder recorder = engine.recorder();
        String kind = recorder == null ? null : kind();
        if (recorder == null || kind == null) {
            engine.driver().submit(this);
            return;
        }
        Recorder.Recording started = recorder.begin(kind);
        recording = started;
        long entry = started.enter();
        engine.driver().submit(this);
        started.leave(entry, false);
    }

    /** As {@link #start}, for a blocking call: nobody else will ever wait for it. Most short ones are done on return. */
    public final void attend() {
        if (engine.recorder() != null || Thread.currentThread().isInterrupted()) {
            start();
            return;
        }
        rearm();
        soleWaiter = Thread.currentThread().threadId();
        engine.driver().submit(this, this);
    }

    /** As {@link #start}, for the engine's owner. */
    public final void startInside() {
        rearm();
        engine.driver().baton().run(this);
    }

    /** As {@link #startInside}, but {@linkplain Engine#park parks} it. */
    public final void park() {
        rearm();
        mayBeParked = true;
        engine.park(this);
    }

    /** Finishes an operation that has nothing to ask of the engine. */
    public final void skip() {
        rearm();
        releaseBuffers();
        done = true;
    }

    @Override
    public final void execute() {
        Failure refusal = engine.refusal();
        if (refusal != null) {
            cutOff(refusal);
            return;
        }
        engine.pending().add(this);
        begin();
        engine.settle();
    }

    /** Notes a failure, unless there is an earlier one. The operation still has to finish. */
    public final void noteFailure(Failure cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    public final @Nullable Failure failure() {
        return failure;
    }

    public final Recorder.@Nullable Recording recording() {
        return recording;
    }

    /** Returns a thread that is blocked on it, as far as a hang report needs to know. */
    public final @Nullable Thread waiter() {
        return waiter;
    }

    final void setWaiter(@Nullable Thread thread) {
        waiter = thread;
    }

    protected final void forgetFailure() {
        failure = null;
    }

    protected void finish() {
        engine.pending().remove(this);
        releaseBuffers();
        if (recording != null) {
            recording.finished();
        }
        boolean mayBeWatched = soleWaiter != Thread.currentThread().threadId();
        VarHandle.releaseFence();
        done = true;
        if (mayBeWatched) {
            VarHandle.fullFence();
            signalWatchers();
        }
    }

    /** For the engine's owner: has waits end with a failure while the operation stays pending, or with null, go on again. */
    public final void snag(@Nullable Failure cause) {
        snag = cause != null ? cause : snag;
        VarHandle.releaseFence();
        snagged = cause != null;
        VarHandle.fullFence();
        signalWatchers();
    }

    /** Once a wait has ended: returns what it must throw, if anything. */
    final @Nullable Failure verdict() {
        return snag != null && !isDone() ? snag : failure;
    }

    /** Finishes with a failure, because the engine will do no more. */
    final void cutOff(Failure cause) {
        noteFailure(cause);
        finish();
    }

    @Override
    public final boolean isReady() {
        boolean ready = done || snagged;
        VarHandle.acquireFence();
        return ready;
    }

    @Override
    public final boolean isDone() {
        boolean over = done;
        VarHandle.acquireFence();
        return over;
    }

    @Override
    public final boolean test() {
        if (!isReady()) {
            progress();
        }
        if (!isReady()) {
            return false;
        }
        throwIfFailed();
        return true;
    }

    @Override
    public final Status await() {
        awaitDone(Driver.FOREVER);
        throwIfFailed();
        return outcome();
    }

    @Override
    public final Status await(Duration timeout) {
        awaitDone(Requests.nanosOf(timeout));
        throwIfFailed();
        return outcome();
    }

    /** Waits as a blocking call does, which an interrupt does not end. Throws nothing. */
    public final void awaitQuietly() {
        if (!isReady()) {
            aboutToWait();
            block(this, Driver.FOREVER, false);
        }
    }

    /** Starts the operation and waits for it as a blocking call does. */
    public final void run() {
        attend();
        awaitQuietly();
        throwIfFailed();
    }

    /** Waits until it is done, interrupted or out of time, and throws nothing. */
    public final Driver.Outcome tryAwait(long timeoutNs) {
        if (isReady() || (timeoutNs == Driver.FOREVER && isReadyAfterOneTurn())) {
            return Driver.Outcome.READY;
        }
        aboutToWait();
        return block(this, timeoutNs, true);
    }

    @Override
    public final Status status() {
        if (!isDone()) {
            throw new IllegalStateException(where() + " is still pending, so it has no status");
        }
        return outcome();
    }

    @Override
    public boolean cancel() {
        return false;
    }

    @Override
    public final CompletableFuture<Status> toFuture() {
        return DrivingFuture.of(this);
    }

    public final void throwIfFailed() {
        Failure cause = verdict();
        if (cause != null) {
            throw exceptionFor(cause);
        }
    }

    /** Returns the exception of a wait that ended early. */
    public final TandemException exceptionFor(Driver.Outcome outcome, long timeoutNs) {
        return outcome == Driver.Outcome.INTERRUPTED
                ? new TandemException(Reason.INTERRUPTED, where() + " was interrupted")
                : new TandemException(
                        Reason.TIMED_OUT, where() + " was not done within " + timeoutNs / 1_000_000.0 + " ms");
    }

    protected TandemException exceptionFor(Failure cause) {
        TandemException exception =
                new TandemException(cause.reason(), where() + " failed: " + cause.text(), cause.cause());
        Throwable replaced = WayOut.exceptionInHand();
        if (replaced != null) {
            exception.addSuppressed(replaced);
        }
        return exception;
    }

    /** Waits for something that this operation brings about, and throws if the wait ends early. */
    protected final void awaitGoal(Condition goal, long timeoutNs) {
        Driver.Outcome outcome = block(goal, timeoutNs, true);
        if (outcome != Driver.Outcome.READY) {
            throw exceptionFor(outcome, timeoutNs);
        }
    }

    /** Moves data once on this operation's behalf. */
    protected final void progress() {
        Recorder.Recording noted = recording;
        long entry = noted == null ? 0 : noted.enter();
        engine.driver().progress();
        if (noted != null) {
            noted.leave(entry, false);
        }
    }

    /** Every wait that lasts passes through here, where a hang report and a profile can see it. */
    final Driver.Outcome block(Condition goal, long timeoutNs, boolean interruptible) {
        Recorder.Recording noted = recording;
        long entry = noted == null ? 0 : noted.enter();
        waiter = Thread.currentThread();
        Driver.Outcome outcome = timeoutNs == Driver.FOREVER
                ? engine.standstill().await(goal, interruptible)
                : engine.driver().await(goal, timeoutNs);
        waiter = null;
        if (noted != null) {
            noted.leave(entry, true);
        }
        return outcome;
    }

    private void awaitDone(long timeoutNs) {
        Driver.Outcome outcome = tryAwait(timeoutNs);
        if (outcome != Driver.Outcome.READY) {
            throw exceptionFor(outcome, timeoutNs);
        }
    }

    /** Spares a short wait the clock and the bookkeeping of {@link #block}. */
    private boolean isReadyAfterOneTurn() {
        Driver driver = engine.driver();
        if (recording != null || Thread.currentThread().isInterrupted()) {
            return false;
        }
        if (mayBeParked && driver.reenter()) {
            engine.finishParked(this);
            driver.leave();
        }
        return isReady() || (driver.takeTurn(this) && isReady());
    }

    /** A plain write will do: handing the operation over publishes it. */
    private void rearm() {
        failure = null;
        mayBeParked = false;
        done = false;
    }

    private String where() {
        return "rank " + engine.rank() + ": " + this;
    }
}
