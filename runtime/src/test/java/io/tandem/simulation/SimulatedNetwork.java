package io.tandem.simulation;

import io.tandem.internal.drive.Patience;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.job.link.Linker;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Receiver;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** One rank's view of a {@link Cluster}. The rank takes its turns from {@link #listen} until {@link #close}. */
final class SimulatedNetwork implements Network, Linker {
    private final Cluster cluster;
    private final Dice dice;
    private final int rank;
    private IntFunction<Receiver> receivers;
    private final List<Integer> peers = new ArrayList<>();
    private final ArrayDeque<Integer> calls = new ArrayDeque<>();
    private final List<Integer> callersBeforeStart = new ArrayList<>();
    private boolean started;
    private boolean takesCalls = true;
    private boolean woken;

    SimulatedNetwork(Cluster cluster, Dice dice, int rank) {
        this.cluster = cluster;
        this.dice = dice;
        this.rank = rank;
    }

    Engine engine() {
        return Internals.engineOf(receivers.apply(rank));
    }

    void adopt(int peer) {
        peers.add(peer);
    }

    int linkCount() {
        return peers.size();
    }

    /** The session has opened. */
    void start() {
        // Any other patience goes by the real clock, which would decide how often a waiting rank polls.
        engine().driver().setCallerPatience(Patience.NONE);
        engine().peers().linkWith(this);
        started = true;
        callersBeforeStart.forEach(this::hearOfLink);
    }

    @Override
    public Link link(int peer) {
        return peers.contains(peer) ? cluster.link(rank, peer) : null;
    }

    @Override
    public int eagerBytesOfNewLinks() {
        return cluster.conditions().eagerBytes();
    }

    @Override
    public void call(int peer) {
        calls.add(peer);
    }

    @Override
    public void stop() {
        takesCalls = false;
        calls.clear();
    }

    /** As between ranks of one host, a live peer may touch this rank's memory until it hears of this and hangs up. */
    @Override
    public void drop(int peer) {
        if (!peers.contains(peer)) {
            return;
        }
        cluster.link(rank, peer).end();
        if (!cluster.conditions().sharesMemory() && cluster.link(peer, rank).isHeard()) {
            cluster.link(peer, rank).stopListening();
            receivers.apply(peer).linkEnded("it was given up");
        }
    }

    @Override
    public void listen(IntFunction<Receiver> receivers) {
        cluster.scheduler().enter(rank);
        this.receivers = receivers;
    }

    @Override
    public int poll(int looks) {
        cluster.tick();
        cluster.step(rank);
        cluster.requireAlive(rank);
        if (dice.oneIn(cluster.conditions().switchOneIn())) {
            cluster.scheduler().giveWay(rank);
        }
        return deliver() + (!calls.isEmpty() && dice.oneIn(3) ? complete(calls.remove()) : 0);
    }

    @Override
    public void sleep(long timeoutNs) {
        cluster.requireAlive(rank);
        cluster.scheduler().sleepUntil(rank, this::readyAt);
        woken = false;
        for (int peer : peers) {
            cluster.link(rank, peer).senderWoke();
        }
        if (dice.oneIn(2)) {
            deliver();
        }
    }

    /** Nothing goes by the real clock, so that a seed alone decides what happens. */
    @Override
    public long patienceNs() {
        return Long.MAX_VALUE;
    }

    @Override
    public void wakeUp() {
        woken = true;
    }

    @Override
    public void withdrawMemory() {
        cluster.memoryOf(rank).withdraw();
    }

    @Override
    public void shutDown() {
        for (int peer : peers) {
            cluster.link(rank, peer).end();
            cluster.link(peer, rank).stopListening();
        }
    }

    @Override
    public boolean isDrained() {
        return true;
    }

    @Override
    public void close() {
        shutDown();
        cluster.scheduler().leave(rank);
    }

    private int deliver() {
        int work = 0;
        int first = dice.below(peers.size());
        for (int i = 0; i < peers.size(); i++) {
            int peer = peers.get((first + i) % peers.size());
            boolean wasHeard = cluster.link(peer, rank).isHeard();
            work += cluster.link(peer, rank).deliver(receivers.apply(peer)) ? 1 : 0;
            if (wasHeard && !cluster.link(peer, rank).isHeard()) {
                cluster.link(rank, peer).end();
            }
        }
        return work;
    }

    private int complete(int peer) {
        if (cluster.link(rank, peer) == null && cluster.network(peer).takesCalls) {
            cluster.wire(rank, peer);
            cluster.wire(peer, rank);
            hearOfLink(peer);
            cluster.network(peer).hearOfLink(rank);
        } else if (cluster.link(rank, peer) == null) {
            engine().peers().refused(peer, "refused");
        }
        return 1;
    }

    private void hearOfLink(int peer) {
        if (started) {
            engine().peers().linked(peer, () -> adopt(peer));
        } else {
            callersBeforeStart.add(peer);
        }
    }

    private long readyAt() {
        long earliest = woken || !calls.isEmpty() ? 0 : Scheduler.NEVER;
        for (int peer : peers) {
            earliest = Math.min(earliest, cluster.link(peer, rank).arrivalAt());
            earliest = Math.min(earliest, cluster.link(rank, peer).roomAt());
        }
        return earliest;
    }
}
