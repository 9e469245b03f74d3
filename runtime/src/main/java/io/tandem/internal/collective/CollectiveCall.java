package io.tandem.internal.collective;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.collectives.internal.Kind;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.message.Context;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments of one collective, and its request. An {@link Execution} does the work. */
public sealed class CollectiveCall extends Operation permits ExchangeCall {
    private static final Layout BYTES = Layout.of(ElementType.BYTE);

    final Team team;
    final CallShape shape = new CallShape();
    final Side send = new Side();
    final Side receive = new Side();
    Reduction reduction = Reduction.KEEP;
    Layout layout = BYTES;
    long reductionSignature;
    /** The execution that a plan keeps for itself. */
    @Nullable
    Execution planned;

    private @Nullable Execution running;
    private long[] partSizes = CallShape.NO_BLOCKS;

    CollectiveCall(Team team) {
        super(team.office().engine());
        this.team = team;
    }

    /** Forgets the last call's arguments, and checks that the communicator takes another. */
    final void reset(Kind kind, boolean streaming) {
        shape.reset(kind, streaming);
        team.context().requireUsable(name());
        send.clear();
        receive.clear();
        reduction = Reduction.KEEP;
        layout = BYTES;
        reductionSignature = 0;
    }

    /** Returns an array for the size of each rank's part, the same one in every call. */
    final long[] partSizes() {
        if (partSizes.length == 0) {
            partSizes = new long[team.context().size()];
        }
        return partSizes;
    }

    /** For a call whose maker does not wait for it. */
    final void requireShared() {
        send.requireShared(name());
        receive.requireShared(name());
    }

    /** Hands the call to the engine. */
    void launch() {
        send.retain();
        receive.retain();
        start();
    }

    /** A peer's block of an exchange is complete. */
    void blockLanded(int peer) {}

    @Override
    protected final void begin() {
        Execution execution = planned != null ? planned : team.takeExecution(shape);
        running = execution;
        execution.start(this, team.takeTag());
    }

    /** The execution has no step under way any more. */
    final void executed(Execution execution) {
        running = null;
        if (planned == null) {
            team.giveBack(execution);
        }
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
