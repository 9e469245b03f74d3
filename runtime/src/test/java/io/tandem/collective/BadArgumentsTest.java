package io.tandem.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Communicator;
import io.tandem.Group;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.Tandem;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Rank 0 alone makes each bad call, so a refusal that involved a peer or counted as a call would show. */
class BadArgumentsTest {
    @Test
    void countsAndDisplacementsMustLieWithinTheSpan() {
        onRankZero(world -> {
            Blocks good = Blocks.even(ints(4), 2);
            refuses(world, on -> on.alltoallv(Blocks.of(ints(4), new int[] {2, -1}), good), "-1");
            refuses(world, on -> on.alltoallv(good, Blocks.of(ints(4), new int[] {2, 2}, new int[] {0, -2})), "-2");
            refuses(world, on -> on.alltoallv(good, Blocks.of(ints(4), new int[] {2, 2}, new int[] {0, 3})), "3");
            refuses(world, on -> on.reduceScatter(ints(2), ints(3), new long[] {3, -1}, Reduction.SUM), "-1");
            refuses(world, on -> on.reduceScatter(ints(2), ints(1), new long[] {1, 7}, Reduction.SUM));
        });
    }

    @Test
    void thereMustBeABlockForEachRank() {
        onRankZero(world -> {
            Blocks two = Blocks.even(ints(2), 2);
            Blocks three = Blocks.even(ints(3), 3);
            refuses(world, on -> on.alltoallv(three, two), "3", "2");
            refuses(world, on -> on.alltoallv(two, three), "3", "2");
            refuses(world, on -> on.gatherv(ints(1), three, 0), "3", "2");
            refuses(world, on -> on.scatterv(three, ints(1), 0), "3", "2");
            refuses(world, on -> on.allgatherv(ints(1), three), "3", "2");
            refuses(world, on -> on.reduceScatter(ints(3), ints(1), new long[] {1, 1, 1}, Reduction.SUM), "3", "2");
            refuses(world, on -> on.neighborAlltoall(new int[] {1}, two, new int[] {1, 1}, two));
            assertThatIllegalArgumentException().isThrownBy(() -> world.shuffle(three, int[]::new));
        });
    }

    @Test
    void aRanksOwnBuffersMustAgreeInSize() {
        onRankZero(world -> {
            refuses(world, on -> on.gather(ints(3), ints(5), 0));
            refuses(world, on -> on.scatter(ints(5), ints(3), 0));
            refuses(world, on -> on.allgather(ints(3), ints(5)));
            refuses(world, on -> on.alltoall(ints(4), ints(2)));
            refuses(world, on -> on.alltoall(ints(3), ints(3)));
            refuses(world, on -> on.alltoallv(Blocks.even(ints(4), 2), Blocks.even(ints(2), 2)), "8", "4");
            refuses(world, on -> on.allreduce(ints(3), ints(2), Reduction.SUM));
            refuses(world, on -> on.reduceScatter(ints(4), ints(1), Reduction.SUM));
        });
    }

    @Test
    void receiveBlocksMustNotOverlap() {
        onRankZero(world -> {
            Blocks send = Blocks.even(ints(4), 2);
            int[] memory = new int[8];
            List<Blocks> overlapping = List.of(
                    Blocks.of(Span.of(memory), new int[] {2, 2}, new int[] {0, 1}),
                    Blocks.of(Span.of(memory, 3, 2), Span.of(memory, 3, 2)),
                    Blocks.of(
                            Span.of(memory, 0, 1).strided(2, 1, 4),
                            Span.of(memory, 2, 1).strided(2, 1, 2)));
            for (Blocks receive : overlapping) {
                refuses(world, on -> on.alltoallv(send, receive), "overlap");
                refuses(world, on -> on.gatherv(ints(2), receive, 0), "overlap");
                refuses(world, on -> on.allgatherv(ints(2), receive), "overlap");
                refuses(world, on -> on.neighborAlltoall(new int[] {1, 1}, send, new int[] {1, 1}, receive), "overlap");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> world.ialltoallv(send, receive))
                        .withMessageContaining("overlap");
            }
        });
    }

    @Test
    void emptyAndInterleavedBlocksDoNotOverlapAndSendBlocksMay() {
        Setup.PLAIN.run(3, world -> {
            Span own = world.rank() == 2 ? Span.EMPTY : Span.of(new int[] {world.rank() + 1, world.rank() + 11});
            int[] memory = new int[4];
            Blocks receive = Blocks.of(
                    Span.of(memory, 0, 1).strided(2, 1, 2),
                    Span.of(memory, 1, 1).strided(2, 1, 2),
                    Span.of(memory, 1, 0));

            world.alltoallv(Blocks.of(own, own, own), receive);

            assertThat(memory).containsExactly(1, 2, 11, 12);
        });
    }

    @Test
    void oneBufferForBothSidesIsRefusedUnlessItIsDeclaredInPlace() {
        onRankZero(world -> {
            Span both = ints(4);
            refuses(world, on -> on.alltoall(both, both), "IN_PLACE");
            refuses(world, on -> on.allreduce(both.slice(0, 3), both.slice(1, 3), Reduction.SUM), "IN_PLACE");
        });
    }

    @Test
    void aReceiveBlockMustNotOverlapTheBlockSentToAnotherPeer() {
        onRankZero(world -> {
            Span both = ints(6);
            int[] counts = {2, 2};
            Blocks send = Blocks.of(both, counts, new int[] {0, 2});
            List<Blocks> overlapping =
                    List.of(Blocks.of(both, counts, new int[] {4, 1}), Blocks.of(both.slice(3, 2), ints(2)));
            world.plan().alltoallv(send, Blocks.of(both.slice(4, 2), ints(2)));
            for (Blocks receive : overlapping) {
                refuses(world, on -> on.alltoallv(send, receive), "overlap");
                refuses(world, on -> on.neighborAlltoall(new int[] {1, 1}, send, new int[] {1, 1}, receive), "overlap");
            }
        });
    }

    @Test
    void inPlaceIsRefusedWhereMpiHasNone() {
        onRankZero(world -> {
            refuses(world, on -> on.broadcast(Span.IN_PLACE, 0), "IN_PLACE");
            refuses(world, on -> on.gather(Span.IN_PLACE, ints(2), 1), "IN_PLACE");
            refuses(world, on -> on.scatter(ints(2), Span.IN_PLACE, 1), "IN_PLACE");
            refuses(world, on -> on.reduce(Span.IN_PLACE, ints(2), Reduction.SUM, 1), "IN_PLACE");
            refuses(world, on -> on.allreduce(ints(2), Span.IN_PLACE, Reduction.SUM), "IN_PLACE");
            refuses(world, on -> on.alltoallv(Blocks.even(ints(2), 2), Blocks.IN_PLACE), "IN_PLACE");
        });
    }

    @Test
    void ranksMustExistAndMemoryMustSuitTheCall() {
        onRankZero(world -> {
            Blocks one = Blocks.of(ints(1));
            refuses(world, on -> on.broadcast(ints(1), 2), "2");
            refuses(world, on -> on.reduce(ints(1), ints(1), Reduction.SUM, -1), "-1");
            refuses(world, on -> on.neighborAlltoall(new int[] {5}, one, new int[] {1}, Blocks.of(ints(1))), "5");
            refuses(world, on -> on.broadcast(Span.of(IntBuffer.allocate(1).asReadOnlyBuffer()), 1), "read-only");
            refuses(world, on -> on.allreduce(Span.of(new double[1]), Reduction.BITWISE_OR), "BITWISE_OR", "DOUBLE");
            refuses(world, on -> on.allreduce(ints(1), Span.of(new float[1]), Reduction.SUM), "INT", "FLOAT");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.create(Group.of(0, 5), 0))
                    .withMessageContaining("5");
        });
    }

    @Test
    void anUnknownAlgorithmIsRefusedWithTheChoices() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tandem.builder().algorithms("allreduce=tree").runLocal(2, _ -> {}))
                .withMessageContainingAll("tree", "rabenseifner");
    }

    private static void onRankZero(Consumer<Communicator> badCalls) {
        Setup.PLAIN.run(2, world -> {
            if (world.rank() == 0) {
                badCalls.accept(world);
            }
            MismatchTest.assertStillWorks(world);
        });
    }

    private static void refuses(Communicator world, Consumer<Collectives<?>> call, String... words) {
        for (Collectives<?> form : List.of(world.plan(), world.start(), world)) {
            assertThatThrownBy(() -> call.accept(form))
                    .isInstanceOfAny(IllegalArgumentException.class, IndexOutOfBoundsException.class)
                    .satisfies(refusal ->
                            List.of(words).forEach(word -> assertThat(refusal).hasMessageContaining(word)));
        }
    }

    private static Span ints(int count) {
        return Span.of(new int[count]);
    }
}
