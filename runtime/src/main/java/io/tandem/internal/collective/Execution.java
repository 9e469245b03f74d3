package io.tandem.internal.collective;

import io.tandem.TandemException.Reason;
import io.tandem.collectives.internal.Addresses;
import io.tandem.collectives.internal.Algorithm;
import io.tandem.collectives.internal.Kind;
import io.tandem.collectives.internal.Steps;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Side;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.drive.Command;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.message.Arrival;
import io.tandem.internal.message.MatchQueue;
import io.tandem.transport.internal.Payload;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a collective: first as a {@link Sprint}, if it can, and what is left of it by an {@link Agenda}, whose
 * steps it starts as soon as each may. It can then serve any other call of its communicator, and allocates only if that has more steps or needs more scratch.
 */
final class Execution implements Command, Consumer<Arrival> {
    final Team team;
    private final Scratch scratch = new Scratch();
    private final Agenda agenda = new Agenda(this, scratch);
    private final MatchQueue.Place<Consumer<Arrival>> asInspector = new MatchQueue.Place<>(this);

    private final Sprint sprint;

    private @Nullable CollectiveCall call;
    private @Nullable Algorithm algorithm;
    private int tag;
    private long signature;

    /** The types of the data that this rank has put in or been sent, and so may pass on. */
    private long carriedTypes;

    /** How many of the engine's reviews have found the call pending. */
    int reviews;

    int reviewsSinceDeath;

    private int underWay;

    /** Whether {@link #execute} is running, or is due to. */
    private boolean awake;

    private @Nullable Failure abandonment;
    private boolean ownFault;
    private boolean withdrawn;

    Execution(Team team) {
        this.team = team;
        this.sprint = new Sprint(this, scratch);
    }

    /** Takes on a call, and gives it the communicator's next tag. */
    void prepare(CollectiveCall call) {
        this.call = call;
        tag = team.channel().mailbox().takeTag();
        abandonment = team.channel().mailbox().abandonment(tag);

        ownFault = false;
        withdrawn = false;
        awake = true;
        algorithm = team.service().algorithms().pick(call.shape);
        signature = Signature.of(call.shape, algorithm.name()) | call.reductionSignature;
        // The root's companions in a call between two groups know none of its arguments.
        team.count(call.shape.boundary > 0 ? 0 : signature);
        boolean startsInReceive =
                call.shape.inPlace || (call.shape.kind == Kind.BROADCAST && call.shape.root == call.shape.rank);
        carriedTypes = call.shape.kind.hasBlocks()
                ? 0
                : call.send.memoryOf(0).typeBits()
                        | (startsInReceive ? call.receive.memoryOf(0).typeBits() : 0);
        reviews = 0;
        reviewsSinceDeath = 0;
        sprint.done = 0;
        sprint.leaving = false;
    }

    /** Does the steps that the lane can do, and returns whether that was all of them. Nothing else is to be done then. */
    boolean sprint(boolean patient) {
        sprint.begin(patient);
        giveSteps(sprint);
        if (!sprint.hasStopped()) {
            team.channel().mailbox().inspect(tag, this);
        }
        if (sprint.hasStopped()
                || abandonment != null
                || team.channel().mailbox().mayHoldLeftovers(tag)) {
            return false;
        }
        call = null;
        return true;
    }

    /** After a sprint that has stopped: returns whether {@link #start} can be put off. */
    boolean canWait() {
        return sprint.canWait && abandonment == null;
    }

    /** Starts the steps that no sprint has done. */
    void start() {
        agenda.clear();
        giveSteps(agenda);
        agenda.skip(sprint.done, sprint.leaving);
        execute();
        if (underWay > 0) {
            team.channel().mailbox().startInspecting(tag, asInspector);
        }
    }

    boolean isAbandoned() {
        return abandonment != null;
    }

    /** A step has written to an address, with what came from a peer or from {@link Task#NOBODY}. */
    void filled(long address, int peer) {
        CollectiveCall present = call();
        if (present.shape.streaming
                && (abandonment == null || peer != Task.NOBODY)
                && Addresses.bufferOf(address) == Addresses.RECEIVE) {
            present.blockLanded(peer == Task.NOBODY ? present.shape.rank : peer);
        }
    }

    /** Returns the signature of a message that this rank sends from an address. */
    long signatureFrom(long address) {
        return signature | (call().shape.kind.hasBlocks() ? memoryAt(address).typeBits() : carriedTypes);
    }

    /** Returns the signature that a message must agree with. What lands in scratch may end in the receive buffer. */
    long signatureInto(long address) {
        CollectiveCall present = call();
        return signature
                | (present.shape.kind.hasBlocks() ? memoryAt(address) : present.receive.memoryOf(0)).wantedBits();
    }

    void received(long messageSignature) {
        carriedTypes |= messageSignature & TypeBits.MASK;
    }

    void copy(long from, long into, long length) {
        MemorySpan source = memoryAt(from);
        MemorySpan target = memoryAt(into);
        if (!TypeBits.fit(source.typeBits(), target.wantedBits())) {
            int self = team.context().rank();
            abandon(
                    new Failure(
                            Reason.MISMATCH,
                            TypeBits.describeMisfit(self, source.typeBits(), self, target.wantedBits())),
                    true);
            return;
        }
        try {
            team.service().reducer().copy(source, offsetAt(from), target, offsetAt(into), length);
        } catch (IllegalStateException e) {
            if (source.isAlive() && target.isAlive()) {
                throw e;
            }
            abandon(Buffers.ARENA_CLOSED, true);
        }
    }

    void reduce(long left, long right, long result, long length) {
        reduce(memoryAt(left), offsetAt(left), memoryAt(right), offsetAt(right), result, length);
    }

    /** Sees a message that no step has asked for. A rank in another collective or algorithm may send such a one. */
    @Override
    public void accept(Arrival stray) {
        if (!Signature.isSameCall(stray.signature, signature)) {
            int sender = team.context().group().rankOf(stray.source);
            String text = Signature.describeStray(
                    sender, stray.bytes, stray.signature, team.context().rank(), signature);
            abandon(new Failure(Reason.MISMATCH, text), true);
        }
    }

    /** Starts the steps that may start, and ends the call once none is left. */
    @Override
    public void execute() {
        while (abandonment == null && agenda.nextMayStart()) {
            underWay++;
            agenda.startNext();
        }
        if (abandonment != null && !withdrawn) {
            withdraw(abandonment);
        }
        awake = false;
        if (underWay == 0) {
            end();
        }
    }

    /**
     * Fails the call. Transfers that have met their other side still run to their end, since both buffers are in use.
     *
     * @param own whether the other ranks have yet to hear of it
     */
    void abandon(Failure why, boolean own) {
        if (abandonment == null) {
            abandonment = why;
            ownFault = own;
            team.context().collectiveFailed(why);
            wake();
        }
    }

    void taskEnded() {
        underWay--;
        if (awake) {
            return;
        }
        if (abandonment == null && agenda.hasMore()) {
            wake();
        } else if (underWay == 0) {
            end();
        }
    }

    /** Applies the call's reduction. A user's function that throws fails this call and nothing else. */
    void reduce(Payload left, long leftOffset, Payload right, long rightOffset, long result, long length) {
        if (abandonment != null) {
            return;
        }
        CollectiveCall present = call();
        try {
            team.service()
                    .reducer()
                    .reduce(
                            present.reduction,
                            present.layout,
                            left,
                            leftOffset,
                            right,
                            rightOffset,
                            memoryAt(result),
                            offsetAt(result),
                            length);
        } catch (RuntimeException | Error thrown) {
            abandon(
                    present.isAlive()
                            ? new Failure(Reason.REDUCTION_FAILED, "the reduction threw " + thrown, thrown)
                            : Buffers.ARENA_CLOSED,
                    true);
        }
    }

    /** Returns the span in which an address lies. */
    MemorySpan memoryAt(long address) {
        int block = Addresses.blockOf(address);
        return Addresses.bufferOf(address) == Addresses.SCRATCH
                ? scratch.block(block)
                : sideOf(address).memoryOf(block);
    }

    /** Returns where in that span it lies. */
    long offsetAt(long address) {
        boolean isScratch = Addresses.bufferOf(address) == Addresses.SCRATCH;
        return Addresses.offsetOf(address) + (isScratch ? 0 : sideOf(address).offsetOf(Addresses.blockOf(address)));
    }

    Needs needs() {
        Set<Integer> ranks = new HashSet<>();
        agenda.underWay().forEach(task -> ranks.addAll(task.needs().worldRanks()));
        return new Needs(ranks, false);
    }

    /** With a dead member, the {@link Audit} soon ends it. */
    boolean isMoving() {
        return team.context().failedMembers().length > 0
                || agenda.underWay().stream()
                        .anyMatch(task -> task.needs().worldRanks().isEmpty());
    }

    CollectiveCall call() {
        return Objects.requireNonNull(call);
    }

    int tag() {
        return tag;
    }

    long signature() {
        return signature;
    }

    void shedScratch() {
        scratch.shed();
    }

    private void giveSteps(Steps steps) {
        scratch.beginCall();
        Objects.requireNonNull(algorithm).addSteps(call().shape, steps);
    }

    private Side sideOf(long address) {
        return Addresses.bufferOf(address) == Addresses.SEND ? call().send : call().receive;
    }

    private void end() {
        CollectiveCall ended = call();
        call = null;
        team.channel().mailbox().stopInspecting(asInspector);
        Failure earlier =
                abandonment == null && team.channel().mailbox().mayHoldLeftovers(tag) ? team.takeLeftover() : null;
        if (earlier != null) {
            ended.noteFailure(earlier);
        }
        ended.executed(this);
    }

    /** A step often ends in the middle of a poll, where no other may start. */
    private void wake() {
        if (!awake) {
            awake = true;
            team.office().engine().defer(this);
        }
    }

    private void withdraw(Failure why) {
        withdrawn = true;
        call().noteFailure(why);
        Failure news = ownFault ? asSeenByOthers(why) : why;
        if (ownFault) {
            team.office().abandon(team.channel(), tag, news);
        }
        // The first rank to give up may die before it has told all the others.
        if (ownFault || team.office().engine().survives()) {
            for (int member = 0; member < team.context().size(); member++) {
                if (member != team.context().rank()) {
                    AbandonProtocol.tell(team, member, tag, news);
                }
            }
        }
        for (Task task : agenda.underWay()) {
            task.withdraw(news);
        }
    }

    private Failure asSeenByOthers(Failure why) {
        String self = "rank " + team.context().rank();
        return switch (why.reason()) {
            case PEER_FAILED, REVOKED -> why;
            case CLOSED -> new Failure(Reason.PEER_CLOSED, self + " has closed its session");
            case INTERRUPTED -> new Failure(Reason.PEER_INTERRUPTED, self + " gave it up: " + why.text());
            default -> new Failure(why.reason(), self + " gave it up: " + why.text());
        };
    }
}
