package io.tandem.simulation;

import io.tandem.internal.engine.Engine;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Receiver;
import java.util.function.IntFunction;

/** One rank's view of a {@link Cluster}. The rank takes its turns from {@link #listen} until {@link #close}. */
final class SimulatedNetwork implements Network {
    private final Cluster cluster;
    private final Dice dice;
    private final int rank;
    private IntFunction<Receiver> receivers;
    private boolean woken;

    SimulatedNetwork(Cluster cluster, Dice dice, int rank) {
        this.cluster = cluster;
        this.dice = dice;
        this.rank = rank;
    }

    Engine engine() {
        return Internals.engineOf(receivers.apply(rank));
    }

    @Override
    public Link link(int peer) {
        return cluster.link(rank, peer);
    }

    @Override
    public void listen(IntFunction<Receiver> receivers) {
        cluster.scheduler().enter(rank);
        this.receivers = receivers;
    }

    @Override
    public int poll(int looks) {
        cluster.tick();
        if (dice.oneIn(cluster.conditions().switchOneIn())) {
            cluster.scheduler().giveWay(rank);
        }
        return deliver();
    }

    @Override
    public void sleep(long timeoutNs) {
        cluster.scheduler().sleepUntil(rank, this::readyAt);
        woken = false;
        for (int peer = 0; peer < cluster.size(); peer++) {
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
        for (int peer = 0; peer < cluster.size(); peer++) {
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
        int first = dice.below(cluster.size());
        for (int i = 0; i < cluster.size(); i++) {
            int peer = (first + i) % cluster.size();
            work += cluster.link(peer, rank).deliver(receivers.apply(peer)) ? 1 : 0;
        }
        return work;
    }

    private long readyAt() {
        long earliest = woken ? 0 : Scheduler.NEVER;
        for (int peer = 0; peer < cluster.size(); peer++) {
            earliest = Math.min(earliest, cluster.link(peer, rank).arrivalAt());
            earliest = Math.min(earliest, cluster.link(rank, peer).roomAt());
        }
        return earliest;
    }
}
