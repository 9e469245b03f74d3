package io.tandem.internal.engine;

import io.tandem.TandemException.Reason;
import io.tandem.internal.drive.Command;
import io.tandem.internal.drive.Watchers;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings an engine to rest. The goodbye follows all of this rank's envelopes, so a peer that reads it knows what will
 * never come. It goes out before the sends are delivered, or two ranks that close with sends to each other would hang.
 */
public final class Closing extends Watchers implements Command {
    private static final Failure CLOSED = new Failure(Reason.CLOSED, "this rank's session is closed");
    private static final Failure STUCK = new Failure(
            Reason.CLOSED,
            "this rank's session was closed, because all ranks were waiting for each other while this one was handling"
                    + " an exception or exiting");

    private final Engine engine;
    private final Failure reason;
    private List<String> givenUp = List.of();
    private @Nullable Failure jobFailure;
    private boolean stoppedLinking;
    private boolean hasAllLinks;
    private volatile boolean over;

    private Closing(Engine engine, Failure reason) {
        this.engine = engine;
        this.reason = reason;
    }

    /** Returns when the engine has stopped, after delivering the sends that it had accepted unless the job fails. */
    public static Closing run(Engine engine) {
        Closing closing = new Closing(engine, CLOSED);
        engine.driver().letCallersDrive(true);
        engine.driver().submit(closing);
        engine.standstill().await(closing, false);
        return closing;
    }

    /** For the engine's owner: says goodbye, and stops without waiting for any send. */
    static void abandon(Engine engine) {
        if (engine.refusal() == null) {
            engine.peers().spoilTallies();
            new Closing(engine, STUCK).execute();
        }
        engine.stop(STUCK);
    }

    /** Returns whether the engine came to rest, and did not fail. */
    public boolean wasOrderly() {
        return jobFailure == null;
    }

    /** Describes the operations that were still pending, other than sends. */
    public List<String> givenUp() {
        return givenUp;
    }

    /** Once it has come to rest: returns a message that a collective has left, or the like. */
    public @Nullable Failure lastFinding() {
        for (Protocol protocol : engine.protocols()) {
            Failure finding = protocol.lastFinding();
            if (finding != null) {
                return finding;
            }
        }
        return null;
    }

    /** Compares the tallies of the peers whose goodbyes have come. */
    public @Nullable Failure disagreement() {
        for (Peer peer : engine.peers().active()) {
            String difference = peer.tally().difference(peer.rank());
            if (difference != null) {
                return new Failure(Reason.MISMATCH, difference);
            }
        }
        return null;
    }

    @Override
    public void execute() {
        Failure earlier = engine.refusal();
        if (earlier != null) {
            engineStopped(earlier);
            return;
        }
        engine.traffic().count(false);
        engine.beginClosing(this, reason);
        List<Operation> pending = engine.pendingOperations();
        if (!pending.isEmpty()) {
            givenUp = pending.stream()
                    .filter(operation -> !operation.outlivesClose())
                    .map(Operation::toString)
                    .toList();
            pending.forEach(operation -> operation.giveUp(reason));
        }
        for (Protocol protocol : engine.protocols()) {
            protocol.closing();
        }
        for (Peer peer : engine.peers().active()) {
            peer.tally().sayGoodbye(peer.outbox());
        }
        // Of two ranks that close at once, one must find the other's goodbye.
        VarHandle.fullFence();
        // Messages that still lie in a link belong in the report of those never received.
        engine.drainLinks();

        engine.settle();
    }

    @Override
    public boolean isReady() {
        return over;
    }

    /** The links that peers have made at the last moment come as commands, and each needs its goodbye. */
    void engineIdle() {
        if (hasAllLinks) {
            engine.stop(reason);
        } else if (!stoppedLinking) {
            stoppedLinking = true;
            engine.peers().linker().stop();
            engine.driver().baton().post(() -> {
                hasAllLinks = true;
                engine.settle();
            });
        }
    }

    void engineStopped(Failure cause) {
        jobFailure = cause.reason() == Reason.CLOSED ? null : cause;
        over = true;
        signalWatchers();
    }
}
