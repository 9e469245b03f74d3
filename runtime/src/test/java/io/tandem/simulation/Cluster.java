package io.tandem.simulation;

import io.tandem.ProgressPolicy;
import io.tandem.RankBody;
import io.tandem.Transport;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.session.Settings;
import io.tandem.internal.session.VirtualRanks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Real sessions on a simulated network. Only one rank runs at a time, so they may share any state without locks. */
final class Cluster {
    /** For an engine that loops without touching its network, which the scheduler cannot see. */
    private static final Duration DEADLINE = Duration.ofSeconds(100);

    private final Conditions conditions;
    private final Dice dice;
    private final Trace trace = new Trace();
    private final Scheduler scheduler;
    private final List<Map<Integer, SimulatedLink>> links = new ArrayList<>();
    private final long[] stepsUntilDeath;
    private final List<SimulatedNetwork> networks = new ArrayList<>();
    private final List<SimulatedMemory> memories = new ArrayList<>();
    private long pollsUntilCut = Scheduler.NEVER;
    private IntUnaryOperator hostOf = _ -> 0;
    private boolean wasCut;
    private long framesTaken;

    Cluster(int ranks, Conditions conditions, Dice dice) {
        this(ranks, conditions, dice, _ -> true);
    }

    /** @param linkedAtOpen says which ranks have a link from the start, by how far apart they are in a ring */
    Cluster(int ranks, Conditions conditions, Dice dice, IntPredicate linkedAtOpen) {
        this.conditions = conditions;
        this.dice = dice;
        this.scheduler = new Scheduler(ranks, dice, this::describeWaits);
        this.stepsUntilDeath = new long[ranks];
        Arrays.fill(stepsUntilDeath, Scheduler.NEVER);
        for (int rank = 0; rank < ranks; rank++) {
            networks.add(new SimulatedNetwork(this, dice, rank));
            memories.add(new SimulatedMemory(dice));
            links.add(new HashMap<>());
            for (int peer = 0; peer < ranks; peer++) {
                int apart = Math.min(Math.abs(rank - peer), ranks - Math.abs(rank - peer));
                if (apart == 0 || linkedAtOpen.test(apart)) {
                    wire(rank, peer);
                    networks.get(rank).adopt(peer);
                }
            }
        }
    }

    /** Runs the ranks. Throws what the first of them threw, or an {@link AssertionError} if they got stuck. */
    void run(Map<String, String> variables, RankBody body) {
        try {
            VirtualRanks.run(
                    networks,
                    hostOf,
                    Settings.of(variables, Transport.AUTO, ProgressPolicy.caller()),
                    DEADLINE,
                    session -> {
                        networks.get(session.rank()).start();
                        body.run(session);
                    });
        } catch (RuntimeException | AssertionError thrown) {
            if (scheduler.stuck() == null) {
                throw thrown;
            }
        }
        if (scheduler.stuck() != null) {
            throw new AssertionError(scheduler.stuck());
        }
    }

    /** Tells the ranks that they are on one host, on two in turn, or in pairs. The links stay as they are. */
    void placeBy(long seed) {
        hostOf = rank -> seed % 3 == 0 ? 0 : seed % 3 == 1 ? rank % 2 : rank / 2;
    }

    /** Has the link between two ranks, chosen by the dice, break later. */
    void cutAfter(long polls) {
        pollsUntilCut = polls;
    }

    /** Has a rank die once it has polled or offered a frame so many times. */
    void killAfter(int rank, long steps) {
        stepsUntilDeath[rank] = steps;
    }

    void step(int rank) {
        if (stepsUntilDeath[rank]-- == 0) {
            trace.link("dies", rank, rank);
            memories.get(rank).withdraw();
            links.get(rank).forEach((peer, link) -> {
                link.die();
                link(peer, rank).stopListening();
            });
        }
    }

    boolean isDead(int rank) {
        return stepsUntilDeath[rank] < 0;
    }

    /** A dead rank's thread runs on unheard, until its engine fails on this. */
    void requireAlive(int rank) {
        if (isDead(rank)) {
            throw new IllegalStateException("killed");
        }
    }

    void wire(int from, int to) {
        links.get(from).put(to, new SimulatedLink(this, dice, from, to));
    }

    SimulatedNetwork network(int rank) {
        return networks.get(rank);
    }

    void countTaken() {
        framesTaken++;
    }

    /** Returns how many frames the lane has taken from the links. */
    long framesTaken() {
        return framesTaken;
    }

    boolean wasCut() {
        return wasCut;
    }

    /** Returns why a rank's engine has stopped. */
    Failure endOf(int rank) {
        return networks.get(rank).engine().refusal();
    }

    int size() {
        return stepsUntilDeath.length;
    }

    Conditions conditions() {
        return conditions;
    }

    Trace trace() {
        return trace;
    }

    Scheduler scheduler() {
        return scheduler;
    }

    SimulatedLink link(int from, int to) {
        return links.get(from).get(to);
    }

    SimulatedMemory memoryOf(int rank) {
        return memories.get(rank);
    }

    long now() {
        return scheduler.now();
    }

    void tick() {
        scheduler.tick();
        if (pollsUntilCut-- == 0 && size() > 1) {
            int one = dice.below(size());
            int other = (one + dice.between(1, size() - 1)) % size();
            if (link(one, other) != null) {
                link(one, other).cut();
                link(other, one).cut();
                wasCut = true;
            }
        }
    }

    private String describeWaits() {
        StringBuilder report = new StringBuilder();
        for (int rank = 0; rank < size(); rank++) {
            Failure end = endOf(rank);
            report.append("\n  rank " + rank + (end == null ? "" : " (" + end.text() + ")"))
                    .append(" has pending: " + networks.get(rank).engine().pendingOperations());
        }
        return report.toString();
    }
}
