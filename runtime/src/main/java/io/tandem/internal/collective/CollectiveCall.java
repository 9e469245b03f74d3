package io.tandem.internal.collective;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Kind;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Side;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.exit.WayOut;
import io.tandem.internal.message.Context;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The arguments of one collective, and its request. An {@link Execution} does the work. */
public sealed class CollectiveCall extends Operation permits ExchangeCall {
    private static final MemorySpan NOTHING = MemorySpan.of(Span.EMPTY);
    private static final Layout BYTES = Layout.of(ElementType.BYTE);

    final Team team;
    final Call shape;
    Side send = NOTHING;
    Side receive = NOTHING;
    Reduction reduction = Reduction.KEEP;
    Layout layout = BYTES;
    long reductionSignature;
    /** The execution that a plan keeps for itself. */
    @Nullable
    Execution planned;

    private @Nullable Execution running;
    private @Nullable Parts parts;

    CollectiveCall(Team team) {
        super(team.office().engine());
        this.team = team;
        this.shape = team.blankCall();
    }

    /** Names the call, and checks that the communicator takes another. */
    final void open(Kind kind, boolean streaming) {
        shape.kind = kind;
        shape.streaming = streaming;
        team.context().requireUsable(name());
    }

    /** Forgets the last call's arguments. */
    final void clear() {
        shape.clear();
        send = NOTHING;
        receive = NOTHING;
        reductionSignature = 0;
    }

    /** Returns an array for the size of each rank's part in a reduce-scatter, the same one in every call. */
    final long[] partSizes() {
        if (parts == null) {
            parts = new Parts(new long[shape.size]);
        }
        shape.receiveBlocks = parts;
        return parts.sizes;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Parts(long[] sizes) implements IntToLongFunction {
        @Override
        public long applyAsLong(int rank) {
            return sizes[rank];
        }
    }

    /** For a call whose maker does not wait for it. */
    final void requireShared() {
        Buffers.shared(send, name());
        Buffers.shared(receive, name());
    }

    /** Returns whether the arenas of its buffers are still open. */
    final boolean isAlive() {
        return Buffers.isAlive(send) && Buffers.isAlive(receive);
    }

    /** Hands the call to the engine. */
    void launch() {
        retainBuffers();
        if (!begunInLane(false)) {
            start();
        }
    }

    /** Runs the call to its end, as one that blocks. */
    final void runBlocking() {
        retainBuffers();
        if (!begunInLane(true)) {
            attend();
        }
        awaitOrGiveUp();
        if (failure() != null && (shape.kind != Kind.BARRIER || !WayOut.RETHROWING.isTaken())) {
            throwIfFailed();
        }
    }

    /** Waits as a blocking call does. An interrupt fails the call, which still has to let go of its buffers. */
    final void awaitOrGiveUp() {
        if (!isReady() && tryAwait(Driver.FOREVER) == Driver.Outcome.INTERRUPTED) {
            if (Interruption.mayEndCollective()) {
                Errand.run(engine, () -> giveUp(Interruption.OWN));
            }
            awaitQuietly();
        }
    }

    @Override
    protected final TandemException exceptionFor(Failure cause) {
        return cause.equals(Interruption.OWN) ? exceptionFor(Driver.Outcome.INTERRUPTED, 0) : super.exceptionFor(cause);
    }

    private void retainBuffers() {
        send.retain();
        receive.retain();
    }

    /** Sprints as far as it can, and leaves the rest to the engine. Returns false if the lane is not to be had. */
    private boolean begunInLane(boolean blocking) {
        Driver driver = engine.driver();
        if (!driver.enter()) {
            return false;
        }
        boolean clear = team.office().lane().isClear();
        try {
            if (clear) {
                Execution execution = prepared();
                if (execution.sprint(blocking)) {
                    release(execution);
                    skip();
                } else if (!blocking && execution.canWait()) {
                    park();
                } else {
                    startInside();
                }
            }
        } catch (RuntimeException | Error thrown) {
            engine.crashed(thrown);
            startInside();
        } finally {
            driver.leave();
        }
        return clear;
    }

    @Override
    protected final boolean sprint() {
        Execution execution = execution();
        boolean finished = isAlive() && execution.sprint(true);
        if (finished) {
            release(execution);
        }
        return finished;
    }

    private Execution prepared() {
        if (running == null) {
            running = planned != null ? planned : team.takeExecution();
            running.prepare(this);
        }
        return running;
    }

    private void release(Execution execution) {
        running = null;
        if (planned == null) {
            team.giveBack(execution);
        }
    }

    /** A peer's block of an exchange is complete. */
    void blockLanded(int peer) {}

    @Override
    protected final void begin() {
        prepared().start();
    }

    /** The execution has no step under way any more. */
    final void executed(Execution execution) {
        release(execution);
        finish();
    }

    final @Nullable Execution running() {
        return running;
    }

    @Override
    protected final void giveUp(Failure reason) {
        if (running != null) {
            running.abandon(reason, true);
        }
    }

    @Override
    protected final void releaseBuffers() {
        send.release();
        receive.release();
    }

    @Override
    public final Needs needs() {
        return execution().needs();
    }

    @Override
    protected final boolean isMoving() {
        return execution().isMoving();
    }

    /** Returns a key that the pending calls of all ranks share if they must meet. For the engine's owner, as are the next two. */
    public final String identity() {
        Context context = team.context();
        return context.group().worldRank(0) + "/" + context.idOn(0) + "/"
                + execution().tag();
    }

    public final String ordinalName() {
        return "collective number " + (execution().tag() + 1L) + " on " + team.context();
    }

    public final String agreedArguments() {
        boolean rooted = switch (shape.kind) {
            case BROADCAST, GATHER, GATHERV, SCATTER, SCATTERV, REDUCE -> true;
            default -> false;
        };
        return Signature.describe(execution().signature()) + (rooted ? " with root " + shape.root : "");
    }

    private Execution execution() {
        return Objects.requireNonNull(running);
    }

    @Override
    protected final String kind() {
        return name();
    }

    final String name() {
        return Signature.nameOf(shape.kind, shape.streaming);
    }

    @Override
    public final String toString() {
        return name() + " on " + team.context();
    }
}
