package io.tandem.compat;

import static io.tandem.compat.Side.onBothSides;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.junit.jupiter.api.Test;

class IntercommRootTest {
    private static final Datatype INT = MPI.INT;
    private static final int[] NONE = {};

    @Test
    void aRootServesTheOtherGroupAndUnusedArgumentsAreNotRead() throws Exception {
        onBothSides((side, inter) -> {
            for (Form form : Form.values()) {
                for (int worldRoot : new int[] {1, 4}) {
                    int root = side.root(worldRoot);
                    if (root == MPI.ROOT) {
                        beRoot(side, inter, form);
                    } else if (root == MPI.PROC_NULL) {
                        standBy(inter, form == Form.BLOCKING);
                    } else {
                        meetRoot(side, inter, form, root, worldRoot);
                    }
                }
            }
        });
    }

    private static void beRoot(Side side, Intercomm inter, Form form) throws MPIException {
        int root = MPI.ROOT;
        int[] ones = side.ones();
        int[] places = side.backwards();
        int[] room = new int[ones.length];
        form.run(
                NONE,
                new int[] {side.me()},
                (_, r) -> inter.bcast(r, 1, INT, root),
                (_, r) -> inter.iBcast(r, 1, INT, root),
                (_, r) -> inter.iBcast(r, 1, INT, root));
        assertThat(form.run(
                        null,
                        room,
                        (s, r) -> inter.gather(s, 9, null, r, 1, INT, root),
                        (_, r) -> inter.iGather(r, 1, INT, root),
                        (s, r) -> inter.iGather(s, 9, null, r, 1, INT, root)))
                .isEqualTo(side.others());
        assertThat(form.run(
                        null,
                        room,
                        (s, r) -> inter.gatherv(s, 9, null, r, ones, places, INT, root),
                        (_, r) -> inter.iGatherv(r, ones, places, INT, root),
                        (s, r) -> inter.iGatherv(s, 9, null, r, ones, places, INT, root)))
                .isEqualTo(side.othersBackwards());
        form.run(
                side.others(),
                NONE,
                (s, r) -> inter.scatter(s, 1, INT, r, 9, null, root),
                (s, _) -> inter.iScatter(s, 1, INT, root),
                (s, r) -> inter.iScatter(s, 1, INT, r, 9, null, root));
        form.run(
                side.othersBackwards(),
                NONE,
                (s, r) -> inter.scatterv(s, ones, places, INT, r, 9, null, root),
                (s, _) -> inter.iScatterv(s, ones, places, INT, root),
                (s, r) -> inter.iScatterv(s, ones, places, INT, r, 9, null, root));
        assertThat(form.run(
                        NONE,
                        new int[] {100},
                        (s, r) -> inter.reduce(s, r, 1, INT, MPI.SUM, root),
                        (_, r) -> inter.iReduce(r, 1, INT, MPI.SUM, root),
                        (s, r) -> inter.iReduce(s, r, 1, INT, MPI.SUM, root)))
                .containsExactly(IntStream.of(side.others()).sum());
    }

    private static void standBy(Intercomm inter, boolean blocking) throws MPIException {
        int root = MPI.PROC_NULL;
        if (blocking) {
            inter.bcast(null, 9, null, root);
            inter.gather(null, 9, null, null, 9, null, root);
            inter.gatherv(null, 9, null, null, null, null, null, root);
            inter.scatter(null, 9, null, null, 9, null, root);
            inter.scatterv(null, null, null, null, null, 9, null, root);
            inter.reduce(null, null, 9, null, null, root);
        } else {
            Request.waitAll(new Request[] {
                inter.iBcast(null, 9, null, root),
                inter.iGather(null, 9, null, root),
                inter.iGatherv(null, 9, null, root),
                inter.iScatter(null, 9, null, root),
                inter.iScatterv(null, 9, null, root),
                inter.iReduce(null, 9, null, null, root)
            });
        }
    }

    private static void meetRoot(Side side, Intercomm inter, Form form, int root, int worldRoot) throws MPIException {
        int[] mine = {side.me()};
        int[] room = {-1};
        assertThat(form.run(
                        NONE,
                        room,
                        (_, r) -> inter.bcast(r, 1, INT, root),
                        (_, r) -> inter.iBcast(r, 1, INT, root),
                        (_, r) -> inter.iBcast(r, 1, INT, root)))
                .containsExactly(worldRoot);
        form.run(
                mine,
                NONE,
                (s, r) -> inter.gather(s, 1, INT, r, 9, null, root),
                (s, _) -> inter.iGather(s, 1, INT, root),
                (s, r) -> inter.iGather(s, 1, INT, r, 9, null, root));
        form.run(
                mine,
                NONE,
                (s, r) -> inter.gatherv(s, 1, INT, r, null, null, null, root),
                (s, _) -> inter.iGatherv(s, 1, INT, root),
                (s, _) -> inter.iGatherv(s, 1, INT, root));
        assertThat(form.run(
                        null,
                        room,
                        (s, r) -> inter.scatter(s, 9, null, r, 1, INT, root),
                        (_, r) -> inter.iScatter(r, 1, INT, root),
                        (s, r) -> inter.iScatter(s, 9, null, r, 1, INT, root)))
                .isEqualTo(mine);
        assertThat(form.run(
                        null,
                        room,
                        (s, r) -> inter.scatterv(s, null, null, null, r, 1, INT, root),
                        (_, r) -> inter.iScatterv(r, 1, INT, root),
                        (_, r) -> inter.iScatterv(r, 1, INT, root)))
                .isEqualTo(mine);
        form.run(
                mine,
                NONE,
                (s, r) -> inter.reduce(s, r, 1, INT, MPI.SUM, root),
                (s, _) -> inter.iReduce(s, 1, INT, MPI.SUM, root),
                (s, r) -> inter.iReduce(s, r, 1, INT, MPI.SUM, root));
    }
}
