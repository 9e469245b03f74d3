package io.tandem.simulation;

import io.tandem.Session;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Failure;
import java.util.ArrayList;
import java.util.List;

/** The run of one seed: a random program on a random network, which may lose a link or make most of them late, and the checks of what came of it. */
final class Simulation {
    private final Dice dice;
    private final Program program;
    private final Cluster cluster;
    private final List<Player> players = new ArrayList<>();
    private boolean anyLeftEarly;

    Simulation(long seed) {
        dice = new Dice(seed);
        program = new Program(dice.fork());
        cluster = new Cluster(
                program.world().size(), program.conditions(), dice.fork(), apart -> apart == 1 || seed % 4 != 0);
        cluster.placeBy(seed);
        if (dice.oneIn(8)) {
            cluster.cutAfter(dice.below(10 * program.steps().size()));
        }
    }

    /** Returns the digest of the run's trace, or throws if anything went wrong. */
    long run() {
        cluster.run(program.variables(), this::play);
        for (Player player : players) {
            checkEngine(player.rank());
            player.inboxes().forEach((circle, inbox) -> checkMatching(circle, circle.rankOf(player), inbox));
        }
        return cluster.trace().digest();
    }

    long framesTaken() {
        return cluster.framesTaken();
    }

    private void play(Session session) {
        Player player = new Player(session, program, dice.fork());
        players.add(player);
        int index = 0;
        try {
            for (; index < program.steps().size() && !program.leavesAt(player.rank(), index); index++) {
                Step step = program.steps().get(index);
                cluster.trace().step(player.rank(), index, step);
                step.play(player);
                player.reapSends();
            }
        } catch (TandemException e) {
            if (!isExcused(e.reason())) {
                throw new AssertionError(
                        "step " + index + ", " + program.steps().get(index) + ": " + e.getMessage(), e);
            }
        }
        anyLeftEarly |= index < program.steps().size();
        player.close(() -> anyLeftEarly);
    }

    private boolean isExcused(Reason reason) {
        return switch (reason) {
            // After a goodbye, a cut link looks like one that the peer has ended.
            case PEER_CLOSED -> anyLeftEarly || cluster.wasCut();
            case JOB_FAILED -> cluster.wasCut();
            default -> false;
        };
    }

    /** An engine that crashes fails the job as a cut link does, but has an exception to show for it. */
    private void checkEngine(int rank) {
        Failure end = cluster.endOf(rank);
        if (end.reason() != Reason.CLOSED && (end.cause() != null || !isExcused(end.reason()))) {
            throw new AssertionError("rank " + rank + " ended because " + end.text(), end.cause());
        }
    }

    private void checkMatching(Circle circle, int member, Inbox inbox) {
        MatchingModel model = new MatchingModel(program.sentTo(circle, member), member, cluster.wasCut());
        try {
            inbox.receipts().forEach(model::check);
            if (!anyLeftEarly) {
                model.checkNoneIsLeft();
            }
        } catch (AssertionError e) {
            throw new AssertionError("member " + member + " of " + circle + ": " + e.getMessage(), e);
        }
    }
}
