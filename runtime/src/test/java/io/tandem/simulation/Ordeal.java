package io.tandem.simulation;

import io.tandem.Communicator;
import io.tandem.Group;
import io.tandem.PointToPoint;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The run of one seed in a job that survives. Its ranks work, agree on whether that went well, and shrink if it did not,
 * while some of them die at any poll or frame. A link between two live ranks may break too, so that each accuses the other.
 */
final class Ordeal {
    private final Dice dice;
    private final Program program;
    private final Cluster cluster;
    private final List<Work> plan = new ArrayList<>();
    private final Map<String, Object> shared = new HashMap<>();

    /** What each rank's calls of agree and shrink have returned while it lived. */
    private final List<List<Object>> histories = new ArrayList<>();

    private final Map<Integer, Group> lastGroups = new HashMap<>();

    /** One round's work. It may fail, but must not give a wrong result. */
    private interface Work {
        void run(Player player, Communicator ranks, int round);
    }

    Ordeal(long seed) {
        this(seed, null);
        for (int left = dice.between(1, Math.max(1, cluster.size() - 1)); left > 0; left--) {
            cluster.killAfter(dice.below(cluster.size()), dice.below(dice.oneOf(10, 40, 150, 400)));
        }
        if (dice.oneIn(8)) {
            cluster.cutAfter(dice.below(200));
        }
    }

    /** Kills nobody yet. With a kind, its only work is one such collective. */
    Ordeal(long seed, CollectiveStep.Kind only) {
        dice = new Dice(seed);
        program = new Program(dice.fork());
        cluster = new Cluster(program.world().size(), program.conditions(), dice.fork());
        cluster.placeBy(seed);
        for (int left = only != null ? 1 : dice.between(1, 4); left > 0; left--) {
            plan.add(
                    only != null
                            ? collective(only)
                            : dice.pick(List.of(
                                    collective(),
                                    collective(),
                                    collective(),
                                    this::ring,
                                    this::farm,
                                    this::count,
                                    this::split,
                                    (_, _, _) -> {})));
        }
        program.world().members().forEach(_ -> histories.add(new ArrayList<>()));
    }

    Cluster cluster() {
        return cluster;
    }

    void run() {
        Map<String, String> variables = new HashMap<>(program.variables());
        variables.put("TANDEM_SURVIVE", "1");
        cluster.run(variables, this::live);
        for (int rank = 0; rank < cluster.size(); rank++) {
            for (int other = 0; other < rank; other++) {
                compare(rank, other);
            }
        }
    }

    private void live(Session session) {
        try {
            play(session);
        } catch (TandemException e) {
            boolean declaredDead = cluster.wasCut() && e.reason() == Reason.JOB_FAILED && e.getCause() == null;
            if (!cluster.isDead(session.rank()) && !declaredDead) {
                throw e;
            }
        } catch (AssertionError e) {
            if (!cluster.isDead(session.rank())) {
                throw e;
            }
        }
    }

    private void play(Session session) {
        Player player = new Player(session, program, dice.fork());
        Communicator ranks = session.world();
        for (int round = 0; round < plan.size(); round++) {
            boolean worked = work(player, ranks, round);
            if (!agree(ranks, round, worked && !player.dice().oneIn(10))) {
                Communicator old = ranks;
                ranks = shrink(old);
                old.close();
            }
        }
        Communicator last = shrink(ranks);
        lastGroups.put(session.rank(), last.group().exclude(last.failedRanks()));
    }

    private boolean work(Player player, Communicator ranks, int round) {
        try {
            plan.get(round).run(player, ranks, round);
            return true;
        } catch (TandemException e) {
            if (e.reason() != Reason.PEER_FAILED && e.reason() != Reason.REVOKED) {
                throw e;
            }
            check(
                    cluster.wasCut() || IntStream.range(0, cluster.size()).anyMatch(cluster::isDead),
                    "nobody died, but " + e);
            // A collective must end on all ranks without this.
            if (!(plan.get(round) instanceof Collective) || player.dice().oneIn(2)) {
                ranks.revoke();
            }
            return false;
        }
    }

    private boolean agree(Communicator ranks, int round, boolean flag) {
        int self = ranks.session().rank();
        shared.put("flag " + round + " of " + self, flag);
        boolean agreed = ranks.agree(flag);
        note(self, agreed);
        check(flag || !agreed, "rank " + self + " gave false, but agree says true");
        check(
                agreed
                        || members(ranks.group()).stream()
                                .anyMatch(rank -> Boolean.FALSE.equals(shared.get("flag " + round + " of " + rank))),
                "agree says false, which no rank gave");
        return agreed;
    }

    private Communicator shrink(Communicator ranks) {
        Group knownDead = ranks.group().include(ranks.failedRanks());
        Communicator shrunk = ranks.shrink();
        note(ranks.session().rank(), shrunk.group());
        check(
                cluster.wasCut()
                        || members(ranks.group().difference(shrunk.group())).stream()
                                .allMatch(cluster::isDead),
                "shrink left out a live rank");
        check(shrunk.group().intersection(knownDead).size() == 0, "shrink kept a rank that was known to be dead");
        return shrunk;
    }

    private void note(int rank, Object answer) {
        if (!cluster.isDead(rank)) {
            histories.get(rank).add(answer);
        }
    }

    /** A cut can part the ranks into sides that never hear of each other again. */
    private void compare(int rank, int other) {
        List<Object> one = histories.get(rank);
        List<Object> two = histories.get(other);
        int common = Math.min(one.size(), two.size());
        if (!cluster.wasCut() || (endsWith(rank, other) && endsWith(other, rank))) {
            check(
                    one.subList(0, common).equals(two.subList(0, common)),
                    "rank " + rank + " saw " + one + ", but rank " + other + " saw " + two);
        }
    }

    private boolean endsWith(int rank, int other) {
        return !cluster.isDead(rank)
                && lastGroups.containsKey(rank)
                && lastGroups.get(rank).rankOf(other) >= 0;
    }

    private Work collective() {
        return collective(dice.pick(List.of(CollectiveStep.Kind.values())));
    }

    private interface Collective extends Work {}

    private Collective collective(CollectiveStep.Kind kind) {
        Dice own = dice.fork();
        int bytes = dice.between(0, program.longestLetter());
        return (player, ranks, round) -> {
            Circle circle = new Circle(round, members(ranks.group()));
            player.join(circle, ranks);
            ((Step) shared.computeIfAbsent(circle.toString(), _ -> new CollectiveStep(own, circle, kind, bytes, true)))
                    .play(player);
        };
    }

    private void ring(Player player, Communicator ranks, int round) {
        int before = Math.floorMod(ranks.rank() - 1, ranks.size());
        byte[] received = new byte[program.longestLetter()];
        Status status = ranks.sendrecv(
                Span.of(letter(ranks.rank(), round)),
                (ranks.rank() + 1) % ranks.size(),
                round,
                Span.of(received),
                before,
                round);
        checkLetter(received, status, round);
    }

    /** The first rank takes a letter from each that lives, by a wildcard that deaths interrupt. */
    private void farm(Player player, Communicator ranks, int round) {
        if (ranks.rank() > 0) {
            ranks.send(Span.of(letter(ranks.rank(), round)), 0, round);
            return;
        }
        Set<Integer> awaited =
                new HashSet<>(IntStream.range(1, ranks.size()).boxed().toList());
        IntStream.of(ranks.failedRanks()).forEach(awaited::remove);
        byte[] received = new byte[program.longestLetter()];
        Request pending = null;
        while (!awaited.isEmpty()) {
            try {
                if (pending == null && player.dice().oneIn(2)) {
                    pending = ranks.irecv(Span.of(received), PointToPoint.ANY_SOURCE, round);
                }
                Status status = pending != null
                        ? pending.await()
                        : ranks.recv(Span.of(received), PointToPoint.ANY_SOURCE, round);
                pending = null;
                checkLetter(received, status, round);
                awaited.remove(status.source());
            } catch (TandemException e) {
                if (e.reason() != Reason.PEER_FAILED) {
                    throw e;
                }
                pending = pending == null || pending.isDone() ? null : pending;
            }
            if (player.dice().oneIn(2)) {
                IntStream.of(ranks.failedRanks()).forEach(awaited::remove);
            }
        }
        if (pending != null) {
            pending.cancel();
        }
    }

    /** Each rank adds one to a counter under its lock, which the holder may take to its grave. */
    private void count(Player player, Communicator ranks, int round) {
        long[] counter = {0};
        try (Window window = ranks.createWindow(Span.of(counter))) {
            long[] seen = {0};
            window.lock(Window.Lock.EXCLUSIVE, 0);
            try {
                window.get(Span.of(seen), Target.at(0, 0)).await();
                window.put(Span.of(new long[] {seen[0] + 1}), Target.at(0, 0));
            } finally {
                window.unlock(0);
            }
        }
        int survivors = ranks.size() - ranks.failedRanks().length;
        check(
                ranks.rank() > 0 || cluster.wasCut() || (counter[0] >= survivors && counter[0] <= ranks.size()),
                survivors + " survivors counted to " + counter[0]);
    }

    /** A split may succeed on only some ranks, and those must still be able to agree. */
    private void split(Player player, Communicator ranks, int round) {
        try (Communicator half = ranks.split(ranks.rank() % 2, 0)) {
            check(half.agree(true), "all gave true, but agree says false");
        }
    }

    private byte[] letter(int sender, int round) {
        Dice own = new Dice(31L * sender + round);
        return own.bytes(own.between(0, program.longestLetter()));
    }

    private void checkLetter(byte[] received, Status status, int round) {
        check(
                Arrays.equals(Arrays.copyOf(received, (int) status.bytes()), letter(status.source(), round)),
                "a letter from rank " + status.source() + " is wrong");
    }

    private static List<Integer> members(Group group) {
        return IntStream.range(0, group.size()).mapToObj(group::worldRank).toList();
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
