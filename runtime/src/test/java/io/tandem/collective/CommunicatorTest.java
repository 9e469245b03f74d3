package io.tandem.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Grid;
import io.tandem.Group;
import io.tandem.Pending;
import io.tandem.Plan;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommunicatorTest {
    @Test
    void aDuplicateHasTheSameRanksAndMessagesOfItsOwn() {
        Setup.PLAIN.run(2, world -> {
            Pending<Communicator> pending = world.iduplicate();
            try (Communicator first = world.duplicate();
                    Communicator second = pending.await()) {
                assertThat(first.group()).isEqualTo(second.group()).isEqualTo(world.group());
                int peer = 1 - world.rank();
                Request[] sends = {
                    world.isend(Span.of(new int[] {0}), peer, 0),
                    first.isend(Span.of(new int[] {1}), peer, 0),
                    second.isend(Span.of(new int[] {2}), peer, 0)
                };
                assertThat(new int[] {receiveAny(second), receiveAny(first), receiveAny(world)})
                        .containsExactly(2, 1, 0);
                Request.awaitAll(sends);
            }
        });
    }

    @Test
    void aWildcardReceiveNeverTakesACollectivesMessage() {
        Setup.PLAIN.run(3, world -> {
            Request wildcard = world.irecv(Span.of(new long[8]), Communicator.ANY_SOURCE, Communicator.ANY_TAG);
            assertThat(worldRanks(world)).containsExactly(0, 1, 2);
            assertThat(wildcard.cancel()).isTrue();
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void aSplitOrdersEachColourByKeyAndThenByRank(Setup setup) {
        int[] keys = {5, 0, Integer.MIN_VALUE, 0, 5};
        setup.run(5, world -> {
            int[] expected = world.rank() % 2 == 0 ? new int[] {2, 0, 4} : new int[] {1, 3};
            try (Communicator part = world.split(world.rank() % 2, keys[world.rank()]);
                    Communicator reversed = part.split(7, -part.rank());
                    Communicator host = world.splitByHost()) {
                assertThat(part.group()).isEqualTo(Group.of(expected));
                assertThat(worldRanks(part)).isEqualTo(expected);
                assertThat(reversed.rank()).isEqualTo(part.size() - 1 - part.rank());
                assertThat(worldRanks(host)).containsExactly(0, 1, 2, 3, 4);
                EveryCollectiveTest.checkMixed(reversed, 2, new Random(world.rank()), _ -> true);
            }
        });
    }

    @Test
    void onlyAGroupsMembersNeedToMakeItsCommunicator() {
        Setup.PLAIN.run(5, world -> {
            Group group = world.group().include(3, 0, 2);
            if (world.rank() != 4) {
                Optional<Communicator> made = world.create(group, 9);
                assertThat(made.isPresent()).isEqualTo(world.rank() != 1);
                made.ifPresent(members -> assertThat(worldRanks(members)).containsExactly(3, 0, 2));
            }
            // The ranks now differ in how many communicators they have.
            assertThat(worldRanks(world.duplicate())).containsExactly(0, 1, 2, 3, 4);
        });
    }

    @Test
    void aGridShiftsCutsAndExchangesWithNeighbours() {
        Setup.PLAIN.run(7, world -> {
            Optional<Grid> made = Grid.create(world, new int[] {2, 3}, new boolean[] {true, false});
            assertThat(made.isPresent()).isEqualTo(world.rank() < 6);
            if (made.isEmpty()) {
                return;
            }
            int rank = world.rank();
            try (Grid grid = made.get();
                    Grid row = grid.subGrid(false, true);
                    Grid column = grid.subGrid(true, false)) {
                int rowStart = rank / 3 * 3;
                assertThat(worldRanks(row.communicator())).containsExactly(rowStart, rowStart + 1, rowStart + 2);
                assertThat(worldRanks(column.communicator())).containsExactly(rank % 3, rank % 3 + 3);

                int[] token = {rank};
                Grid.Shift right = grid.shift(1, 1);
                grid.communicator().sendrecvInPlace(Span.of(token), right.destination(), 0, right.source(), 0);
                assertThat(token).containsExactly(rank % 3 == 0 ? rank : rank - 1);

                int[] faces = {10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3};
                int[] halo = {-1, -1, -1, -1};
                grid.neighborAlltoall(
                        grid.communicator(), Blocks.even(Span.of(faces), 4), Blocks.even(Span.of(halo), 4));
                int other = (rank + 3) % 6;
                assertThat(halo)
                        .containsExactly(
                                10 * other + 1,
                                10 * other,
                                rank % 3 == 0 ? -1 : 10 * (rank - 1) + 3,
                                rank % 3 == 2 ? -1 : 10 * (rank + 1) + 2);
            }
        });
    }

    @Test
    void afterCloseWhatHasStartedFinishesAndNothingNewStarts() {
        Setup.PLAIN.run(3, world -> {
            Communicator copy = world.duplicate();
            long[] sums = Cases.values(0, 0, 20_000);
            long first = sums[0];
            Plan<Request> plan = copy.plan().barrier();
            Request started = copy.start().allreduce(Span.of(sums), Reduction.SUM);

            copy.close();
            copy.close();
            world.close();

            started.await();
            assertThat(sums[0]).isEqualTo(3 * first);
            assertThatIllegalStateException().isThrownBy(copy::barrier).withMessageContaining("closed");
            assertThatIllegalStateException().isThrownBy(plan::start).withMessageContaining("closed");
            assertThatIllegalStateException().isThrownBy(copy::duplicate).withMessageContaining("closed");
            assertThat(worldRanks(world)).containsExactly(0, 1, 2);
        });
    }

    @Test
    void aThousandCanBeMadeAndClosed() {
        Setup.PLAIN.run(2, world -> {
            for (int i = 0; i < 1_000; i++) {
                try (Communicator copy = world.duplicate()) {
                    assertThat(worldRanks(copy)).containsExactly(0, 1);
                }
            }
            assertThat(worldRanks(world.session().self().duplicate())).containsExactly(world.rank());
        });
    }

    /** Collective: returns the members as they themselves report it. */
    static int[] worldRanks(Communicator communicator) {
        int[] all = new int[communicator.size()];
        communicator.allgather(Span.of(new int[] {communicator.session().rank()}), Span.of(all));
        return all;
    }

    private static int receiveAny(Communicator communicator) {
        int[] value = {-1};
        communicator.recv(Span.of(value), Communicator.ANY_SOURCE, Communicator.ANY_TAG);
        return value[0];
    }
}
