package io.tandem.examples;

import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Spawn;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import java.util.Arrays;
import java.util.Optional;

/**
 * Spreads heat along a rod, and replaces the ranks that die. After each stretch of steps the ranks agree on whether all went
 * well. If so, each keeps the whole rod as a checkpoint; if not, they spawn what they lack and go back to the last one. Run
 * it with {@code --survive}, and kill any rank. A second death during a repair ends it.
 */
public final class Solver {
    private static final int CELLS_PER_RANK = 1000;
    private static final int STEPS_PER_STRETCH = 200;

    private final int stretches;
    private final int size;
    private final int[] stretchesDone = {0};
    private Communicator team;
    private double[] checkpoint;

    private Solver(Communicator team, int stretches) {
        this.team = team;
        this.stretches = stretches;
        size = team.size();
        checkpoint = new double[size * CELLS_PER_RANK];
    }

    /** Takes the number of stretches. */
    public static void main(String[] args) {
        int stretches = Arguments.number(args, 0, "the number of stretches", 2000, Integer.MAX_VALUE);
        try (Session session = Tandem.open()) {
            Communicator team =
                    session.parent().map(survivors -> survivors.merge(true)).orElse(session.world());
            new Solver(team, stretches).solve();
        }
    }

    private void solve() {
        if (team.session().parent().isPresent()) {
            catchUp();
        }
        System.out.println(
                "rank " + team.rank() + " is process " + ProcessHandle.current().pid());
        while (stretchesDone[0] < stretches) {
            Optional<double[]> rod = tryStretch();
            // Some ranks may have finished the stretch before they heard of a death.
            if (team.agree(rod.isPresent())) {
                checkpoint = rod.orElseThrow();
                stretchesDone[0]++;
            } else {
                repair();
            }
        }
        try (Communicator survivors = team.shrink()) {
            if (survivors.rank() == 0) {
                System.out.println(
                        "the rod holds " + Arrays.stream(checkpoint).sum() + " after " + stretches + " stretches");
            }
        }
    }

    private Optional<double[]> tryStretch() {
        try {
            return Optional.of(stretch());
        } catch (TandemException e) {
            if (e.reason() != Reason.PEER_FAILED && e.reason() != Reason.REVOKED) {
                throw e;
            }
            // Frees the ranks that are waiting for this one's cells.
            team.revoke();
            return Optional.empty();
        }
    }

    private double[] stretch() {
        int left = team.rank() > 0 ? team.rank() - 1 : Communicator.NULL_RANK;
        int right = team.rank() < size - 1 ? team.rank() + 1 : Communicator.NULL_RANK;
        double[] cells = new double[CELLS_PER_RANK + 2];
        System.arraycopy(checkpoint, team.rank() * CELLS_PER_RANK, cells, 1, CELLS_PER_RANK);
        cells[0] = 1; // The hot end, which only the first rank's halo keeps.
        for (int step = 0; step < STEPS_PER_STRETCH; step++) {
            team.sendrecv(Span.of(cells, 1, 1), left, 0, Span.of(cells, CELLS_PER_RANK + 1, 1), right, 0);
            team.sendrecv(Span.of(cells, CELLS_PER_RANK, 1), right, 0, Span.of(cells, 0, 1), left, 0);
            double before = cells[0];
            for (int i = 1; i <= CELLS_PER_RANK; i++) {
                double old = cells[i];
                cells[i] = (before + 2 * old + cells[i + 1]) / 4;
                before = old;
            }
        }
        double[] rod = new double[checkpoint.length];
        team.allgather(Span.of(cells, 1, CELLS_PER_RANK), Span.of(rod));
        return rod;
    }

    private void repair() {
        try (Communicator broken = team;
                Communicator survivors = broken.shrink();
                Intercommunicator recruits = survivors.spawn(
                        0, Spawn.of(size - survivors.size(), Solver.class, String.valueOf(stretches)))) {
            team = recruits.merge(false);
        }
        catchUp();
    }

    /** The survivors come first in the team, so rank 0 has the checkpoint. */
    private void catchUp() {
        team.broadcast(Span.of(stretchesDone), 0);
        team.broadcast(Span.of(checkpoint), 0);
    }
}
