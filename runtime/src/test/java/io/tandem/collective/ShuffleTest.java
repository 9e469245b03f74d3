package io.tandem.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tandem.Blocks;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Shuffled;
import io.tandem.Span;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShuffleTest {
    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void receiversLearnTheirCountsAndGetTheBlocksInRankOrder(Setup setup) {
        setup.run(5, world -> {
            for (int scale : new int[] {0, 1, 9_000}) {
                Span[] blocks = new Span[5];
                Arrays.setAll(blocks, peer -> Span.of(block(world.rank(), peer, scale)));

                Shuffled<long[]> shuffled = world.shuffle(Blocks.of(blocks), long[]::new);

                int end = 0;
                for (int peer = 0; peer < 5; peer++) {
                    long[] expected = block(peer, world.rank(), scale);
                    assertThat(shuffled.blocks().displacement(peer)).isEqualTo(end);
                    assertThat(shuffled.blocks().count(peer)).isEqualTo(expected.length);
                    assertThat(Arrays.copyOfRange(shuffled.values(), end, end + expected.length))
                            .isEqualTo(expected);
                    end += expected.length;
                }
                assertThat(shuffled.values()).hasSize(end);
            }
        });
    }

    @Test
    void stridedBlocksArrivePackedInMemoryOfTheReceiversChoice() {
        Setup.PLAIN.run(2, world -> {
            int[] matrix = IntStream.range(0, 6).map(i -> 10 * world.rank() + i).toArray();
            Blocks columns = Blocks.of(
                    Span.of(matrix, 0, 1).strided(3, 1, 2),
                    Span.of(matrix, 1, 1).strided(3, 1, 2));
            try (PoolBuffer buffer = world.session().pool().acquire(4096)) {
                Blocks received = world.shuffleInto(columns, bytes -> {
                    assertThat(bytes).isEqualTo(6 * Integer.BYTES);
                    return buffer.span(ElementType.INT);
                });

                int[] fromRank1 = new int[3];
                received.get(1).copyTo(Span.of(fromRank1));
                assertThat(received.displacement(1)).isEqualTo(3);
                assertThat(fromRank1).containsExactly(10 + world.rank(), 12 + world.rank(), 14 + world.rank());
            }
        });
    }

    @Test
    void memoryThatCannotHoldWhatArrivesIsRefused() {
        Setup.PLAIN.run(1, world -> {
            Blocks threeInts = Blocks.of(Span.of(new int[3]));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.shuffleInto(threeInts, _ -> Span.of(new int[2])))
                    .withMessageContainingAll("12", "8");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.shuffle(threeInts, long[]::new))
                    .withMessageContaining("12");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.shuffle(threeInts, String[]::new))
                    .withMessageContaining("String[]");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.shuffleInto(threeInts, _ -> threeInts.get(0)))
                    .withMessageContaining("room that overlaps");
        });
    }

    @Test
    void aRankThatFindsNoRoomFailsAloneAndStillSendsItsBlocks() {
        Setup.PLAIN.run(3, world -> {
            long[] own = Cases.values(world.rank(), 0, 20_000);
            Blocks send = Blocks.of(Span.of(own), Span.of(own), Span.of(own));
            if (world.rank() == 1) {
                assertThatIllegalArgumentException().isThrownBy(() -> world.shuffleInto(send, _ -> Span.EMPTY));
            } else {
                long[] values = world.shuffle(send, long[]::new).values();
                assertThat(Arrays.copyOfRange(values, 20_000, 40_000)).isEqualTo(Cases.values(1, 0, 20_000));
            }
            MismatchTest.assertStillWorks(world);
        });
    }

    /** Rank 3 sends nothing and rank 2 gets nothing. */
    private static long[] block(int from, int to, int scale) {
        return Cases.values(from, to, from == 3 || to == 2 ? 0 : (from + to) % 3 * scale);
    }
}
