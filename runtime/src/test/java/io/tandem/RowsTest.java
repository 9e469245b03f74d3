package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowsTest {
    @Test
    void everyPrimitiveHasRowsOfAnyLengths() {
        assertPacksAs(Span.of(new double[][] {{1}, {}, {2, 3}}), Span.of(new double[] {1, 2, 3}));
        assertPacksAs(Span.of(new float[][] {{1, 2}, {3}}), Span.of(new float[] {1, 2, 3}));
        assertPacksAs(Span.of(new long[][] {{1}, {2}}), Span.of(new long[] {1, 2}));
        assertPacksAs(Span.of(new int[0][]), Span.of(new int[0]));
        assertPacksAs(Span.of(new short[][] {{1}, {2}, {}}), Span.of(new short[] {1, 2}));
        assertPacksAs(Span.of(new char[][] {{'a'}, {'b'}}), Span.of(new char[] {'a', 'b'}));
        assertPacksAs(Span.of(new byte[][] {{}, {1, 2}}), Span.of(new byte[] {1, 2}));
        assertPacksAs(Span.of(new boolean[][] {{true}, {false}}), Span.of(new boolean[] {true, false}));
        assertPacksAs(Span.ofRows(new int[][] {null, {1}, {2}, null}, 1, 2), Span.of(new int[] {1, 2}));
    }

    @Test
    void viewsCrossRowsAndCopyOntoThemselves() {
        int[][] matrix = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
        assertPacksAs(Span.of(matrix).slice(2, 3), Span.of(new int[] {3, 4, 5}));
        int[] pairs = new int[4];
        Span.of(matrix).slice(2, 1).strided(2, 2, 4).copyTo(Span.of(pairs));
        assertThat(pairs).containsExactly(3, 4, 7, 8);
        Layout column = Layout.of(ElementType.INT).strided(3, 1, 3).resized(0, Integer.BYTES);
        Span.of(matrix).as(column, 3).copyTo(Span.of(matrix));
        assertThat(matrix).isDeepEqualTo(new int[][] {{1, 4, 7}, {2, 5, 8}, {3, 6, 9}});
    }

    @Test
    void spansOverlapExactlyIfTheyShareAValue() {
        int[][] rows = {{0, 1, 2, 3}, {4, 5}, {6, 7, 8, 9}, {10, 11, 12}};
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            Span whole = someOf(rows, random);
            Span one = viewOf(whole, random);
            Span other = viewOf(random.nextBoolean() ? whole : someOf(rows, random), random);
            int[] theirs = valuesOf(other);
            boolean share = Arrays.stream(valuesOf(one))
                    .anyMatch(value -> Arrays.stream(theirs).anyMatch(their -> their == value));
            assertThat(one.overlaps(other)).isEqualTo(share);
            assertThat(Blocks.of(one).overlaps(Blocks.of(other))).isEqualTo(share);
        }
    }

    @Test
    void messagesCollectivesAndWindowsTakeRows() {
        Tandem.runLocal(3, session -> {
            Communicator world = session.world();
            int next = (world.rank() + 1) % 3;
            int previous = (world.rank() + 2) % 3;
            for (int columns : new int[] {2, 20_011}) {
                double[][] mine = filled(columns, world.rank());
                double[][] got = new double[3][columns];
                world.sendrecv(Span.of(mine), next, 0, Span.of(got), previous, 0);
                assertSame(got, filled(columns, previous));
                world.sendrecvInPlace(Span.of(got), previous, 0, next, 0);
                assertSame(got, mine);
                world.start()
                        .allreduce(Span.of(mine), Span.of(got), Reduction.MAX)
                        .await();
                assertSame(got, filled(columns, 2));
                world.broadcast(Span.of(got), 1);
                world.plan().alltoall(Span.of(mine), Span.of(got)).run();
                assertThat(Arrays.equals(got[next], filled(columns, next)[world.rank()]))
                        .isTrue();
                world.allgatherv(Span.of(mine[world.rank()]), Blocks.even(Span.of(got), 3));
                assertThat(Arrays.equals(got[next], filled(columns, next)[next]))
                        .isTrue();

                double[][] exposed = new double[3][columns];
                try (Window window = world.createWindow(Span.of(exposed))) {
                    window.fence();
                    window.put(Span.of(mine), Target.at(next, 0));
                    window.fence();
                    window.accumulate(Span.of(filled(columns, 1)), Target.at(next, 0), Reduction.MAX);
                    window.fence();
                    window.get(Span.of(got), Target.at(next, 0));
                    window.fence();
                }
                assertSame(got, filled(columns, Math.max(1, world.rank())));
            }
        });
    }

    @Test
    void aCallRefusesToWriteARowTwice() {
        Tandem.runLocal(2, session -> {
            Communicator world = session.world();
            int[][] matrix = new int[2][2];
            Span twice = Span.of(new int[][] {matrix[0], matrix[0]});
            Span pair = Span.of(new int[2]);
            List<Runnable> calls =
                    List.of(() -> world.recv(twice, 0, 0), () -> world.allgatherv(pair, Blocks.even(twice, 2)));
            calls.forEach(call ->
                    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining("twice"));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.allgather(Span.of(matrix[1]), Span.of(matrix)))
                    .withMessageContaining("overlap");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.allgatherv(
                            pair, Blocks.of(Span.of(matrix[1]), Span.of(matrix).slice(2, 2))))
                    .withMessageContaining("blocks 0 and 1 overlap");
        });
    }

    @Test
    void whatIsNoRowIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.of(new double[][] {{1}, null}))
                .withMessage("row 1 of the double[][] is null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.ofRows(new double[1][1][1], 0, 1))
                .withMessageStartingWith("double[][][] is not");
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> Span.ofRows(new int[3][1], 2, 2))
                .withMessage("2 rows from row 2 on do not fit an array of 3 rows");
    }

    /** Returns one row as a plain span, or any rows in any order, some of them twice. */
    private static Span someOf(int[][] rows, Random random) {
        int[][] chosen = random.ints(random.nextInt(1, 5), 0, rows.length)
                .mapToObj(row -> rows[row])
                .toArray(int[][]::new);
        return switch (random.nextInt(6)) {
            case 0 -> Span.of(chosen[0]);
            case 1 -> Span.of(IntBuffer.wrap(chosen[0]).position(1).asReadOnlyBuffer());
            default -> Span.of(chosen);
        };
    }

    private static Span viewOf(Span whole, Random random) {
        long first = random.nextLong(whole.count());
        long stride = random.nextLong(1, 4);
        return whole.slice(first, 1)
                .strided(random.nextLong(Math.ceilDiv(whole.count() - first, stride) + 1), 1, stride);
    }

    private static int[] valuesOf(Span span) {
        int[] values = new int[(int) span.count()];
        span.copyTo(Span.of(values));
        return values;
    }

    private static double[][] filled(int columns, int rank) {
        return IntStream.range(0, 3)
                .mapToObj(row -> IntStream.range(0, columns)
                        .mapToDouble(column -> 1e6 * rank + row * columns + column)
                        .toArray())
                .toArray(double[][]::new);
    }

    private static void assertSame(double[][] actual, double[][] expected) {
        assertThat(Arrays.deepEquals(actual, expected)).isTrue();
    }

    private static void assertPacksAs(Span rows, Span flat) {
        byte[][] packed = new byte[2][(int) flat.byteSize()];
        rows.copyTo(Span.of(packed[0]));
        flat.copyTo(Span.of(packed[1]));
        assertThat(packed[0]).isEqualTo(packed[1]);
        assertThat(rows).hasToString(flat.toString());
    }
}
