package io.tandem.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.Communicator;
import io.tandem.Tandem;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SampleSortTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void sortsAsOneRankWouldAndSharesTheKeysFairly(int ranks) {
        long[][] parts = assertSorts(
                ranks, rank -> new SplittableRandom(rank).longs(10_000).toArray());

        assertThat(Arrays.stream(parts).map(part -> part.length)).allMatch(keys -> keys < 20_000);
    }

    @Test
    void sortsRepeatedKeysAndRanksWithNone() {
        assertSorts(
                4,
                rank -> new SplittableRandom(rank).longs(rank % 2 * 50L, -2, 2).toArray());
        assertSorts(3, rank -> rank == 2 ? new long[] {Long.MAX_VALUE, Long.MIN_VALUE} : new long[0]);
        assertSorts(2, _ -> new long[0]);
    }

    @Test
    void reportsWhatItSorted() {
        Tandem.runLocal(
                3,
                session -> assertThat(SampleSort.run(session.world(), 1000))
                        .matches("sorted 3000 keys on 3 ranks; the fullest holds 1\\d{3}"));
    }

    @Test
    void itsCheckNoticesDisorderBetweenRanksAndLostKeys() {
        Tandem.runLocal(2, session -> {
            Communicator world = session.world();
            long[] descending = {7 - world.rank()};
            assertThatIllegalStateException()
                    .isThrownBy(() -> SampleSort.check(world, descending, descending))
                    .withMessageStartingWith("1 keys are out of order");
            assertThatIllegalStateException()
                    .isThrownBy(() -> SampleSort.check(world, descending, new long[0]))
                    .withMessageEndingWith("number changed by -2 and their sum by -13");
        });
    }

    private static long[][] assertSorts(int ranks, IntFunction<long[]> keysOf) {
        long[][] parts = new long[ranks][];

        Tandem.runLocal(
                ranks,
                session -> parts[session.rank()] = SampleSort.sort(session.world(), keysOf.apply(session.rank())));

        LongStream all = IntStream.range(0, ranks).mapToObj(keysOf).flatMapToLong(LongStream::of);
        assertThat(Arrays.stream(parts).flatMapToLong(LongStream::of).toArray())
                .isEqualTo(all.sorted().toArray());
        return parts;
    }
}
