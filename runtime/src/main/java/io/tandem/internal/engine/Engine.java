package io.tandem.internal.engine;

import io.tandem.TandemException.Reason;
import io.tandem.internal.drive.Command;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Machine;
import io.tandem.internal.drive.Patience;
import io.tandem.internal.job.Membership;
import io.tandem.transport.internal.Network;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One rank's state machine: its links, the protocols on them and the operations under way. Only the thread that holds
 * the driver's baton may call it, except where a method says otherwise.
 */
public final class Engine implements Machine {
    private static final long STOPPED_NAP_NS = TimeUnit.MILLISECONDS.toNanos(1);

    private static final int IDLE_CYCLES_PER_LOOK_AT_CLOCK = 1024;
    private static final int MOST_POLLS_TO_DRAIN = 64;

    private final Membership job;
    private final Network network;
    private final Driver driver;
    private final Peers peers;
    private final Deaths deaths;
    private final boolean survives;
    private final Standstill standstill;
    private final Reviews reviews;
    private final Protocol[] protocolByFrame = new Protocol[Frame.values().length];
    private final List<Protocol> protocols = new ArrayList<>();
    private final PendingOperations pending = new PendingOperations();
    private final Traffic traffic = new Traffic();
    private final BusyOutboxes busyOutboxes = new BusyOutboxes();
    private final ArrayDeque<Command> deferred = new ArrayDeque<>();
    private final ArrayDeque<Chore> chores = new ArrayDeque<>();
    private final ArrayDeque<Operation> parked = new ArrayDeque<>();
    private int windows;
    private long cycle;
    private int idleCycles;

    /** Whether a duty cycle has more to do than read the links. Short messages seldom leave it any. */
    private boolean backlog;

    private boolean polling;
    private boolean running = true;
    private @Nullable Closing closing;
    private @Nullable Recorder recorder;
    /** Why new operations are refused. */
    private volatile @Nullable Failure refusal;

    private volatile boolean failed;

    public Engine(Membership job, Network network, Patience callerPatience) {
        this.job = job;
        this.network = network;
        this.driver = new Driver(this, callerPatience);
        this.survives = job.survives();
        this.reviews = new Reviews(network.patienceNs(), pending, protocols);
        this.peers = new Peers(this, job, network);
        this.deaths = new Deaths(this, job, network);
        serve(deaths, Frame.DEATH, Frame.ABORT);
        this.standstill = new Standstill(this, job, network.patienceNs());
        serve(standstill, Frame.ROLL_CALL, Frame.PRESENT);
        network.listen(this::peer);
    }

    /** Names the protocol for some kinds of frame. Comes before the first duty cycle. */
    @SuppressWarnings("EnumOrdinal") // An array, because every frame looks here twice.
    public void serve(Protocol protocol, Frame... frames) {
        protocols.add(protocol);
        for (Frame frame : frames) {
            protocolByFrame[frame.ordinal()] = protocol;
        }
    }

    /** Safe from any thread, as are {@link #size}, {@link #driver}, {@link #peer} and {@link #traffic}. */
    public int rank() {
        return job.rank();
    }

    /** Returns the number of ranks in this rank's own job. */
    public int size() {
        return job.size();
    }

    public boolean survives() {
        return survives;
    }

    public Driver driver() {
        return driver;
    }

    public Peer peer(int rank) {
        return peers.get(rank);
    }

    public Peers peers() {
        return peers;
    }

    public Deaths deaths() {
        return deaths;
    }

    public Traffic traffic() {
        return traffic;
    }

    /** Has all later operations recorded. Comes before the engine is shown to another thread. */
    public void recordWith(Recorder recorder) {
        this.recorder = recorder;
    }

    public @Nullable Recorder recorder() {
        return recorder;
    }

    /** Returns why the engine takes no more operations, if it has failed or begun to close. Safe from any thread. */
    public @Nullable Failure refusal() {
        return refusal;
    }

    public List<Operation> pendingOperations() {
        return pending.snapshot();
    }

    @Override
    public int doWork(int looks) {
        if (!running) {
            return 0;
        }
        beginCycle();
        resume();
        int work = backlog ? workOffBacklog() : 0;
        work += poll(backlog || work > 0 ? 0 : looks);
        if (work == 0 && ++idleCycles % IDLE_CYCLES_PER_LOOK_AT_CLOCK == 0) {
            reviews.holdIfDue();
        }
        if (survives) {
            watch();
        }
        return work + settle();
    }

    /** Returns whether nothing here needs the links to be read, so that a caller may attend to a single one. */
    public boolean isQuiet() {
        return refusal == null && !backlog && pending.isEmpty() && windows == 0 && recorder == null;
    }

    /** Returns whether the job has failed, even if the engine has yet to stop. */
    public boolean hasFailed() {
        return failed;
    }

    /** Notes that a window has opened or closed. While one is open, peers may ask for something at any time. */
    public void countWindows(int change) {
        windows += change;
    }

    /**
     * Puts off an operation whose start would have no effect before the links are next read. Whatever else the engine does
     * starts it first. But if its caller's next move is to wait for it, it may get by without the engine.
     */
    public void park(Operation operation) {
        parked.add(operation);
    }

    public boolean hasParked() {
        return !parked.isEmpty();
    }

    @Override
    public void resume() {
        while (!parked.isEmpty()) {
            parked.remove().execute();
        }
    }

    /** Lets the oldest parked operation finish by itself, if it is this one and it can. Otherwise starts them all. */
    @SuppressWarnings("ReferenceEquality") // Operations have no other equality.
    void finishParked(Operation operation) {
        try {
            if (parked.peek() == operation && isQuiet() && operation.sprint()) {
                parked.remove().finish();
            } else {
                resume();
            }
        } catch (RuntimeException | Error thrown) {
            crashed(thrown);
        }
    }

    /** Reads the links in the middle of an operation's start, which needs their latest news. Returns if there was any. */
    public boolean catchUp() {
        return !polling && poll(0) > 0;
    }

    /** Reads what has arrived, unless there is no end to it. */
    public void drainLinks() {
        for (int polls = 0; polls < MOST_POLLS_TO_DRAIN && catchUp(); polls++) {}
    }

    /** Has a command run before the engine is released, outside the frame or operation that is being handled. */
    public void defer(Command command) {
        deferred.add(command);
        backlog = true;
    }

    public void addChore(Chore chore) {
        chores.add(chore);
        backlog = true;
    }

    @Override
    public void sleep(long timeoutNs) {
        if (!running) {
            // Only a future's callback can still be awaited, and there is no selector to be woken from.
            LockSupport.parkNanos(Math.min(timeoutNs, STOPPED_NAP_NS));
            return;
        }
        resume();
        polling = true;
        // So that the next idle cycle looks at the clock.
        idleCycles = -1;
        network.sleep(pending.isEmpty() ? timeoutNs : Math.min(timeoutNs, network.patienceNs()));
        polling = false;
    }

    @Override
    public void wakeUp() {
        network.wakeUp();
    }

    @Override
    public void ownerChanged() {
        traffic.ownerChanged();
    }

    @Override
    public void crashed(Throwable cause) {
        if (running) {
            job.reportFailure("its engine failed: " + cause);
        }
        stop(new Failure(Reason.JOB_FAILED, "the engine of rank " + rank() + " failed: " + cause, cause));
    }

    /** Says whether callers may move data from now on. After a failure they always may. Safe from any thread. */
    public void leaveToPolicy(boolean callersDrive) {
        driver.letCallersDrive(callersDrive);
        if (failed) {
            driver.letCallersDrive(true);
        }
    }

    /** Stops the engine because the job has failed. Safe from any thread, and does not block. */
    public void fail(Failure failure) {
        failed = true;
        driver.letCallersDrive(true);
        driver.post(() -> stop(failure));
    }

    /** Moves no more data, lets go of all buffers and fails every operation, present and future. */
    void stop(Failure failure) {
        if (!running) {
            return;
        }
        running = false;
        driver.letCallersDrive(true);
        refusal = failure;
        network.withdrawMemory();
        resume();
        for (Peer peer : peers.active()) {
            peer.sink().discard();
        }
        if (failure.reason() != Reason.CLOSED) {
            deaths.hangUp();
        }
        for (Operation operation : pending.snapshot()) {
            operation.cutOff(failure);
        }
        if (closing != null) {
            closing.engineStopped(failure);
        }
    }

    /** Refuses new operations. {@code closing} hears when the old ones have finished and all frames have left. */
    void beginClosing(Closing closing, Failure reason) {
        this.closing = closing;
        backlog = true;
        refusal = reason;
    }

    /** Runs what was deferred and flushes what was queued. Ends every command and duty cycle. */
    public int settle() {
        return backlog ? settleBacklog() : 0;
    }

    /** However busy this rank is, or however seldom it runs the engine, a death must not escape it. */
    public void watch() {
        if (reviews.isTimeToWatch()) {
            polling = true;
            network.lookForEnds();
            polling = false;
            reviews.holdIfDue();
        }
    }

    private int workOffBacklog() {
        int work = busyOutboxes.pump(true);
        if (!chores.isEmpty()) {
            work++;
            Chore chore = chores.remove();
            if (!chore.step()) {
                chores.addFirst(chore);
            }
        }
        return work;
    }

    private int settleBacklog() {
        int work = 0;
        do {
            while (!deferred.isEmpty()) {
                deferred.remove().execute();
                work++;
            }
            work += busyOutboxes.pump(false);
        } while (!deferred.isEmpty());
        if (closing != null && running && pending.isEmpty() && busyOutboxes.isEmpty()) {
            closing.engineIdle();
        }
        backlog = closing != null || !busyOutboxes.isEmpty() || !chores.isEmpty() || !deferred.isEmpty();
        return work;
    }

    /** A caller waits for a message, in the lane or in a duty cycle. That ends any burst of sends. */
    public void beginCycle() {
        cycle++;
    }

    public Standstill standstill() {
        return standstill;
    }

    Network network() {
        return network;
    }

    String nameOf(int peer) {
        return job.directory().nameOf(peer);
    }

    boolean isClosing() {
        return closing != null;
    }

    boolean isRunning() {
        return running;
    }

    public List<Protocol> protocols() {
        return protocols;
    }

    @Override
    public long cycle() {
        return cycle;
    }

    PendingOperations pending() {
        return pending;
    }

    @SuppressWarnings("EnumOrdinal")
    Protocol protocolOf(Frame frame) {
        return protocolByFrame[frame.ordinal()];
    }

    void pumpLater(Outbox outbox) {
        busyOutboxes.add(outbox);
        backlog = true;
    }

    private int poll(int looks) {
        polling = true;
        // Once the job has failed, the lane may have left a frame half read.
        int work = failed ? 0 : network.poll(looks);
        polling = false;
        return work;
    }
}
