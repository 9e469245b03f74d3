package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Tandem;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ranks that are in different collectives. */
class MismatchTest {
    private static final Op KEEP = new Op(
            new User_function() {
                @Override
                public void Call(Object in, int inOffset, Object inOut, int inOutOffset, int count, Datatype type) {}
            },
            true);

    @ParameterizedTest
    @CsvSource({
        "Gather, Scatter, 1",
        "Gather, Reduce, 1",
        "Reduce, Gather, 1",
        "Barrier, Gather, 1",
        "Scatter, Barrier, 1",
        "Allgatherv, Alltoallv, 1",
        "Allreduce, Reduce, 1",
        "Reduce_scatter, Allreduce, 1",
        "Scan, Barrier, 1",
        "Scatter, Gather, 1",
        "Scatter, Reduce, 300000"
    })
    void theyFailAndSayWhy(String first, String second, int count) {
        assertThatThrownBy(() -> run(2, world -> {
                    call(world, world.Rank() == 0 ? first : second, count);
                    world.Barrier();
                    world.Barrier();
                }))
                .isInstanceOf(MPIException.class)
                .hasMessageMatching(".*(, but rank|they (may )?differ in).*");
    }

    @Test
    void largePartsThatCrossAreFound() {
        assertThatThrownBy(() -> run(2, world -> {
                    int peer = 1 - world.Rank();
                    Sending part = new Sending(Slice.of(new int[300_000], 0, 300_000, MPI.INT));
                    new Matching(world.context())
                            .finishOneWay(part.start(world.context().hidden, peer, 0, false), peer);
                }))
                .hasMessageContaining("does not take its part, but sends one");
    }

    @Test
    void aRankThatOnlySendsALittleDoesNotWait() {
        int ranks = 10;
        run(ranks, world -> {
            int rank = world.Rank();
            int[] all = new int[ranks];
            if (rank != 1) {
                world.Recv(null, 0, 0, MPI.INT, (rank + ranks - 1) % ranks, 0);
            }
            world.Gather(new int[] {rank}, 0, 1, MPI.INT, all, 0, 1, MPI.INT, 0);
            if (rank != 0) {
                world.Send(null, 0, 0, MPI.INT, (rank + 1) % ranks, 0);
            } else {
                assertThat(all).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
            }
            world.Barrier();
        });
    }

    private static void run(int ranks, Consumer<Intracomm> body) {
        Tandem.builder()
                .runLocal(ranks, Duration.ofSeconds(30), session -> body.accept(new Intracomm(session.world())));
    }

    private static void call(Intracomm world, String name, int count) {
        int[] in = new int[2 * count];
        int[] out = new int[2 * count];
        int[] counts = {count, count};
        int[] places = {0, count};
        switch (name) {
            case "Gather" -> world.Gather(in, 0, count, MPI.INT, out, 0, count, MPI.INT, 0);
            case "Scatter" -> world.Scatter(in, 0, count, MPI.INT, out, 0, count, MPI.INT, 0);
            case "Allgatherv" -> world.Allgatherv(in, 0, count, MPI.INT, out, 0, counts, places, MPI.INT);
            case "Alltoallv" -> world.Alltoallv(in, 0, counts, places, MPI.INT, out, 0, counts, places, MPI.INT);
            case "Reduce" -> world.Reduce(in, 0, out, 0, count, MPI.INT, KEEP, 0);
            case "Allreduce" -> world.Allreduce(in, 0, out, 0, count, MPI.INT, KEEP);
            case "Scan" -> world.Scan(in, 0, out, 0, count, MPI.INT, KEEP);
            case "Reduce_scatter" -> world.Reduce_scatter(in, 0, out, 0, counts, MPI.INT, KEEP);
            default -> world.Barrier();
        }
    }
}
