package io.tandem.collective;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.session.Links;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionsTest {
    @Test
    void builtInOnesCombineEveryPrimitiveTypeAndComplexNumbers() {
        Setup.PLAIN.run(3, world -> {
            int rank = world.rank();
            byte[] bytes = {(byte) (1 << rank)};
            boolean[] booleans = {rank == 1, true, false};
            char[] chars = {(char) (0x7FFF + rank)};
            short[] shorts = {(short) -rank};
            int[] ints = {rank + 2};
            long[] longs = {Long.MAX_VALUE - rank};
            float[] floats = {rank + 0.5f};
            double[] complex = {rank, 1};

            world.allreduce(Span.of(bytes), Reduction.BITWISE_OR);
            world.allreduce(Span.of(booleans), Reduction.LOGICAL_OR);
            world.allreduce(Span.of(chars), Reduction.MAX);
            world.allreduce(Span.of(shorts), Reduction.MIN);
            world.allreduce(Span.of(ints), Reduction.PRODUCT);
            world.allreduce(Span.of(longs), Reduction.MIN);
            world.allreduce(Span.of(floats), Reduction.SUM);
            world.allreduce(Span.of(complex).as(ElementType.DOUBLE_COMPLEX), Reduction.PRODUCT);

            assertThat(bytes).containsExactly(7);
            assertThat(booleans).containsExactly(true, true, false);
            assertThat(chars).containsExactly((char) 0x8001);
            assertThat(shorts).containsExactly((short) -2);
            assertThat(ints).containsExactly(24);
            assertThat(longs).containsExactly(Long.MAX_VALUE - 2);
            assertThat(floats).containsExactly(4.5f);
            assertThat(complex).containsExactly(-3, 1);
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void elementsThatStraddleFragmentsAreCombinedWhole(Setup setup) {
        int count = 50_000;
        setup.run(3, world -> {
            ByteBuffer pairs = ByteBuffer.allocate(12 * count).order(ByteOrder.nativeOrder());
            long[] triples = new long[3 * count];
            for (int i = 0; i < count; i++) {
                pairs.putDouble(12 * i, world.rank() >= i % 3 ? i : -1).putInt(12 * i + 8, world.rank());
                Arrays.fill(triples, 3 * i, 3 * i + 3, (long) i + world.rank());
            }
            Layout triple = Layout.of(ElementType.LONG).repeat(3);

            world.allreduce(Span.of(pairs).as(ElementType.DOUBLE_INT), Reduction.MAX_LOCATION);
            world.allreduce(Span.of(triples).as(triple, count), Reduction.of(ReductionsTest::firstSumLast, false));

            assertThat(IntStream.range(0, count)
                            .filter(i -> pairs.getDouble(12 * i) != i || pairs.getInt(12 * i + 8) != i % 3))
                    .isEmpty();
            assertThat(IntStream.range(0, count)
                            .filter(i -> triples[3 * i] != i
                                    || triples[3 * i + 1] != 3L * i + 3
                                    || triples[3 * i + 2] != i + 2L))
                    .isEmpty();
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 3_000, 50_000})
    void aFloatingPointSumHasTheSameBitsOnEveryRankInEveryRunOverEveryLink(int count) {
        Set<Integer> fingerprints = ConcurrentHashMap.newKeySet();
        double exact =
                IntStream.range(0, 5).mapToDouble(rank -> noise(rank, 1)[0]).sum();
        for (Setup setup : Setup.few()) {
            setup.run(5, world -> {
                double[] own = noise(world.rank(), count);
                for (Form form : Form.values()) {
                    double[] sum = new double[count];
                    form.prepare(world, on -> on.allreduce(Span.of(own), Span.of(sum), Reduction.SUM))
                            .run();
                    fingerprints.add(Arrays.hashCode(sum));
                    assertThat(sum[0]).isCloseTo(exact, within(1e-6));
                }
            });
        }
        assertThat(fingerprints).hasSize(1);
    }

    @Test
    void forcingAnAlgorithmDecidesTheOrderOfOperands() {
        // Rounding tells ((a + b) + c) + d from (a + b) + (c + d).
        double[] operands = {1, 0x1p53, 1, -0x1p53};
        for (String algorithm : new String[] {"star", "recursive-doubling"}) {
            Setup.PLAIN.builder().algorithms("allreduce=" + algorithm).runLocal(4, session -> {
                double[] sum = {operands[session.rank()]};
                session.world().allreduce(Span.of(sum), Reduction.SUM);
                assertThat(sum).containsExactly(algorithm.equals("star") ? 0 : 1);
            });
        }
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void oneThatThrowsFailsItsCollectiveAndNothingElse(Setup setup) {
        ArithmeticException thrown = new ArithmeticException("overflow");
        Reduction failing = Reduction.ofLongs(
                (_, _) -> {
                    throw thrown;
                },
                true);
        setup.run(3, world -> {
            for (int count : new int[] {1, 50_000}) {
                assertFails(Reason.REDUCTION_FAILED, () -> world.allreduce(Span.of(new long[count]), failing));
                MismatchTest.assertStillWorks(world);
            }
        });
    }

    /** Keeps the left triple's first value, adds the middle ones and keeps the right one's last. */
    private static void firstSumLast(MemorySegment left, MemorySegment result, Layout layout, long count) {
        assertThat(layout.byteSize()).isEqualTo(3 * Long.BYTES);
        ValueLayout.OfLong value = ValueLayout.JAVA_LONG;
        for (long i = 0; i < 3 * count; i += 3) {
            result.setAtIndex(value, i, left.getAtIndex(value, i));
            result.setAtIndex(value, i + 1, left.getAtIndex(value, i + 1) + result.getAtIndex(value, i + 1));
        }
    }

    /** Returns values of very different sizes, whose sum depends on their order. */
    private static double[] noise(int rank, int count) {
        SplittableRandom random = new SplittableRandom(rank);
        double[] values = new double[count];
        Arrays.setAll(values, _ -> Math.scalb(random.nextDouble(-1, 1), random.nextInt(20)));
        return values;
    }

    @ParameterizedTest
    @CsvSource({"0,0", "3,3", "3,4"})
    void arraysAreReducedRightAndOnlyWithinTheirSpansWhereverTheseStart(int sendOffset, int receiveOffset) {
        int count = 20_001;
        Links.IN_PROCESS.builder().runLocal(2, session -> {
            double[] mine = new double[count + 8];
            double[] all = new double[count + 8];
            double[] expected = new double[count + 8];
            for (int i = 0; i < count; i++) {
                mine[sendOffset + i] = i + 0.5 * session.rank();
                expected[receiveOffset + i] = 2 * i + 0.5;
            }
            session.world()
                    .allreduce(Span.of(mine, sendOffset, count), Span.of(all, receiveOffset, count), Reduction.SUM);
            assertThat(all).isEqualTo(expected);
        });
    }
}
