package io.tandem.internal.collective;

import io.tandem.TandemException.Reason;
import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Region;
import io.tandem.collectives.internal.Schedule;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.drive.Command;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.message.Mailbox;
import io.tandem.internal.reduce.Reducer;
import io.tandem.transport.internal.Payload;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a schedule: starts each step once those that it waits for have finished. It can run again on the buffers of any
 * call of the same shape, and then allocates nothing.
 */
final class Execution implements Command, Mailbox.Inspector {
    private final Team team;
    private final Call compiledFor;
    private final long shapeSignature;
    private final MemorySpan scratch;
    private final Task[] tasks;
    private final BitSet ready;
    /** The peers of an exchange whose blocks no step writes. */
    private final BitSet inPlaceAlready = new BitSet();

    private @Nullable CollectiveCall call;
    private int tag;
    private int underWay;
    private boolean awake;
    private @Nullable Failure abandonment;
    private boolean ownFault;
    private boolean withdrawn;

    Execution(Team team, Call compiledFor, Schedule schedule) {
        this.team = team;
        this.compiledFor = compiledFor;
        this.shapeSignature = Signature.of(compiledFor, schedule.algorithm());
        this.scratch = MemorySpan.allocate(schedule.scratchBytes());
        this.tasks = Task.graphOf(this, schedule);
        this.ready = new BitSet(tasks.length);
        if (compiledFor.streaming()) {
            inPlaceAlready.set(0, compiledFor.size());
            for (Task task : tasks) {
                if (task.peerWhoseBlockItFills() != Task.NOBODY) {
                    inPlaceAlready.clear(task.peerWhoseBlockItFills());
                }
            }
        }
    }

    void start(CollectiveCall call, int tag) {
        this.call = call;
        this.tag = tag;
        ownFault = false;
        withdrawn = false;
        team.channel().mailbox().hold();
        abandonment = team.channel().mailbox().abandonment(tag);
        for (Task task : tasks) {
            if (task.reset()) {
                ready.set(task.index);
            }
        }
        for (int peer = inPlaceAlready.nextSetBit(0); peer >= 0; peer = inPlaceAlready.nextSetBit(peer + 1)) {
            call.blockLanded(peer);
        }
        awake = true;
        execute();
        if (underWay > 0) {
            team.channel().mailbox().startInspecting(tag, this);
        }
    }

    /** A rank that runs another collective or algorithm may send where this schedule never receives. */
    @Override
    public void inspect(int source, long theirs, long bytes) {
        if (theirs != signature()) {
            int sender = team.context().group().rankOf(source);
            String text = Signature.describeStray(sender, bytes, theirs, compiledFor.rank(), signature());
            abandon(new Failure(Reason.MISMATCH, text), true);
        }
    }

    /** Starts the steps that are ready, in the schedule's order, and ends the call once none is left. */
    @Override
    public void execute() {
        for (int next = ready.nextSetBit(0); next >= 0 && abandonment == null; next = ready.nextSetBit(0)) {
            ready.clear(next);
            underWay++;
            tasks[next].start();
        }
        if (abandonment != null && !withdrawn) {
            withdraw(abandonment);
        }
        awake = false;
        if (underWay == 0) {
            CollectiveCall ended = call();
            call = null;
            ready.clear();
            team.channel().mailbox().stopInspecting(tag);
            team.channel().mailbox().release();
            ended.executed(this);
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
            wake();
        }
    }

    void markReady(Task task) {
        ready.set(task.index);
    }

    void taskEnded(Task task, boolean succeeded) {
        underWay--;
        if (succeeded && compiledFor.streaming() && task.peerWhoseBlockItFills() != Task.NOBODY) {
            call().blockLanded(task.peerWhoseBlockItFills());
        }
        if (underWay == 0 || !ready.isEmpty()) {
            wake();
        }
    }

    /** Applies the call's reduction. A user's function that throws fails this call and nothing else. */
    void reduce(Payload left, long leftAt, Payload right, long rightAt, Region result, long resultAt, long length) {
        if (abandonment != null) {
            return;
        }
        CollectiveCall present = call();
        MemorySpan target = memoryOf(result);
        long targetAt = result.offset() + resultAt;
        Reducer reducer = team.service().reducer();
        try {
            reducer.reduce(present.reduction, present.layout, left, leftAt, right, rightAt, target, targetAt, length);
        } catch (RuntimeException | AssertionError thrown) {
            abandon(new Failure(Reason.REDUCTION_FAILED, "the reduction threw " + thrown, thrown), true);
        }
    }

    Needs needs() {
        Set<Integer> ranks = new HashSet<>();
        for (Task task : tasks) {
            ranks.addAll(task.needs().worldRanks());
        }
        return new Needs(ranks, false);
    }

    MemorySpan memoryOf(Region region) {
        return switch (region.buffer()) {
            case SEND -> call().send.block(region.block());
            case RECEIVE -> call().receive.block(region.block());
            case SCRATCH -> scratch;
        };
    }

    CollectiveCall call() {
        return Objects.requireNonNull(call);
    }

    Team team() {
        return team;
    }

    int tag() {
        return tag;
    }

    long signature() {
        return shapeSignature | call().reductionSignature;
    }

    Call compiledFor() {
        return compiledFor;
    }

    long scratchBytes() {
        return scratch.byteSize();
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
            for (int member = 0; member < compiledFor.size(); member++) {
                if (member != compiledFor.rank()) {
                    AbandonProtocol.tell(team, member, tag, news);
                }
            }
        }
        for (Task task : tasks) {
            task.withdraw(news);
        }
    }

    private Failure asSeenByOthers(Failure why) {
        String self = "rank " + compiledFor.rank();
        return why.reason() == Reason.CLOSED
                ? new Failure(Reason.PEER_CLOSED, self + " has closed its session")
                : new Failure(why.reason(), self + " gave it up: " + why.text());
    }
}
