package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollectivesTest {
    private static final Op JOIN = new Op(
            new User_function() {
                @Override
                public void Call(Object in, int inOffset, Object inOut, int inOutOffset, int count, Datatype type) {
                    for (int i = 0; i < count; i++) {
                        ((StringBuilder[]) inOut)[inOutOffset + i].insert(0, ((StringBuilder[]) in)[inOffset + i]);
                    }
                }
            },
            false);

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 5000})
    void aBroadcastsReceiversMayHaveMoreRoom(int count) {
        Ranks.run(3, world -> {
            int[] data = world.Rank() == 2 ? IntStream.rangeClosed(0, count).toArray() : new int[count + 9];
            world.Bcast(data, 1, data.length - 1, MPI.INT, 2);
            assertThat(Arrays.copyOf(data, count + 1))
                    .isEqualTo(IntStream.rangeClosed(0, count).toArray());
            if (world.Rank() == 1 && count > 0) {
                assertThatThrownBy(() -> world.Bcast(data, 0, 1, MPI.INT, 0)).hasMessageContaining("room for 1");
            } else {
                world.Bcast(data, 0, count, MPI.INT, 0);
            }
        });
    }

    @Test
    void oneArrayMayBeBothBuffers() {
        Ranks.run(3, world -> {
            int rank = world.Rank();
            int[] data = rank == 1 ? new int[] {1, 2, 3, 4, 5, 6} : new int[6];
            world.Scatter(data, 0, 2, MPI.INT, data, 0, 2, MPI.INT, 1);
            assertThat(data).startsWith(2 * rank + 1, 2 * rank + 2);
            world.Gather(data, 0, 2, MPI.INT, rank == 2 ? data : null, 0, 2, MPI.INT, 2);
            assertThat(data).startsWith(rank == 2 ? new int[] {1, 2, 3, 4, 5, 6} : new int[] {2 * rank + 1});
            data[0] = rank;
            world.Allgather(data, 0, 1, MPI.INT, data, 0, 1, MPI.INT);
            world.Alltoall(data, 0, 1, MPI.INT, data, 1, 1, MPI.INT);
            assertThat(data).startsWith(0, rank, rank, rank);
            world.Allreduce(data, 0, data, 1, 2, MPI.INT, MPI.SUM);
            assertThat(data).startsWith(0, 0, 3);
            world.Scan(data, 2, data, 2, 1, MPI.INT, MPI.PROD);
            assertThat(data[2]).isEqualTo((int) Math.pow(3, rank + 1));
        });
    }

    @Test
    void unevenPartsMayBeShorterThanTheirRoom() {
        Ranks.run(3, world -> {
            int rank = world.Rank();
            char[] mine = "....".toCharArray();
            world.Scatterv(
                    rank == 0 ? "abcd".toCharArray() : null,
                    1,
                    rank == 0 ? new int[] {0, 1, 2} : null,
                    new int[] {0, 2, 0},
                    MPI.CHAR,
                    mine,
                    0,
                    100,
                    MPI.CHAR,
                    0);
            char[] all = "......".toCharArray();
            world.Allgatherv(mine, 0, rank, MPI.CHAR, all, 0, new int[] {2, 2, 2}, new int[] {4, 2, 0}, MPI.CHAR);
            assertThat(new String(all)).isEqualTo("bcd...");
            int[] ones = {1, 1, 1};
            world.Alltoallv(all, 0, ones, new int[] {0, 1, 2}, MPI.CHAR, all, 0, ones, new int[] {2, 1, 0}, MPI.CHAR);
            assertThat(new String(all))
                    .isEqualTo("bcd".substring(rank, rank + 1).repeat(3) + "...");
            for (int[] places : new int[][] {{0, 1, 2}, {0, 2, 4}}) {
                int[] pairs = new int[6];
                world.Gatherv(new int[] {rank, -rank}, 0, 1, MPI.INT2, pairs, 0, ones, places, MPI.INT2, 0);
                assertThat(pairs).isEqualTo(rank == 0 ? new int[] {0, 0, 1, -1, 2, -2} : new int[6]);
            }
        });
    }

    @Test
    void predefinedOperationsTakePairsAndDerivedTypes() {
        Ranks.run(3, world -> {
            int rank = world.Rank();
            float[] floats = new float[4];
            world.Allreduce(new float[] {rank % 2, rank, -rank, rank}, 0, floats, 0, 2, MPI.FLOAT2, MPI.MINLOC);
            assertThat(floats).containsExactly(0, 0, -2, 2);
            short[] shorts = {(short) (rank % 2), (short) rank};
            world.Allreduce(shorts, 0, shorts, 0, 1, MPI.SHORT2, MPI.MAXLOC);
            assertThat(shorts).containsExactly(1, 1);
            double[] doubles = new double[3];
            world.Reduce(
                    new double[] {rank, 10 + rank}, 0, rank == 1 ? doubles : null, 1, 1, MPI.DOUBLE2, MPI.MAXLOC, 1);
            assertThat(doubles).isEqualTo(rank == 1 ? new double[] {0, 2, 12} : new double[3]);
            int[] ints = new int[2];
            world.Reduce_scatter(new int[] {1, 2, 3, 4, 5, 6}, 0, ints, 0, new int[] {1, 1, 1}, MPI.INT2, MPI.SUM);
            assertThat(ints).containsExactly(6 * rank + 3, 6 * rank + 6);
            world.Reduce_scatter(
                    new int[] {rank, 2, -rank, 4, 0, rank}, 0, ints, 0, new int[] {1, 1, 1}, MPI.INT2, MPI.MINLOC);
            assertThat(ints).isEqualTo(new int[][] {{0, 2}, {-2, 4}, {0, 0}}[rank]);
            byte[] bytes = {(byte) -rank, 9, (byte) rank};
            world.Allreduce(bytes, 0, bytes, 0, 1, Datatype.Vector(2, 1, 2, MPI.BYTE), MPI.MIN);
            assertThat(bytes).containsExactly(-2, 9, 0);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void aFunctionCombinesCopiesOfObjectsInRankOrder(int ranks) {
        Ranks.run(ranks, world -> {
            int rank = world.Rank();
            String all = "01234".substring(0, ranks);
            StringBuilder[] mine = new StringBuilder[ranks];
            Arrays.setAll(mine, _ -> new StringBuilder().append(rank));
            StringBuilder[] result = new StringBuilder[4];
            world.Allreduce(mine, 0, result, 0, 1, MPI.OBJECT, JOIN);
            world.Scan(mine, 0, result, 1, 1, MPI.OBJECT, JOIN);
            world.Reduce(mine, 0, result, 2, 1, MPI.OBJECT, JOIN, ranks - 1);
            world.Reduce_scatter(mine, 0, result, 3, new int[] {1, 1, 1, 1, 1}, MPI.OBJECT, JOIN);
            assertThat(Arrays.stream(result).map(String::valueOf))
                    .containsExactly(all, all.substring(0, rank + 1), rank == ranks - 1 ? all : "null", all);
            assertThat(mine[0]).hasToString(String.valueOf(rank));
        });
    }

    @Test
    void aFunctionGetsAllItemsAtOnce() {
        int count = 100_000;
        Op byFirst = new Op(
                new User_function() {
                    @Override
                    public void Call(Object in, int inOffset, Object inOut, int inOutOffset, int items, Datatype type) {
                        if (((int[]) in)[0] > ((int[]) inOut)[0]) {
                            System.arraycopy(in, 0, inOut, 0, count);
                        }
                    }
                },
                true);
        Ranks.run(3, world -> {
            int[] data = new int[count];
            data[0] = world.Rank() % 2;
            data[count - 1] = world.Rank();
            world.Allreduce(data, 0, data, 0, count, MPI.INT, byFirst);
            assertThat(data[count - 1]).isOne();
        });
    }

    @Test
    void objectsAndRowsGoThroughEveryCollective() {
        Ranks.run(3, world -> {
            int rank = world.Rank();
            double[][] whole = Ranks.matrix(6, 30_000, 1);
            double[][] rows = rank == 1 ? whole.clone() : new double[6][];
            world.Scatter(rows, 0, 2, MPI.OBJECT, rows, 0, 2, MPI.OBJECT, 1);
            world.Gather(rows, 0, 2, MPI.OBJECT, rows, 0, 2, MPI.OBJECT, 2);
            world.Bcast(rows, 0, 6, MPI.OBJECT, 2);
            assertThat(Arrays.deepEquals(rows, whole)).isTrue();
            String[] names = {"r" + rank, null, null};
            world.Allgather(names, 0, 1, MPI.OBJECT, names, 0, 1, MPI.OBJECT);
            assertThat(names).containsExactly("r0", "r1", "r2");
            world.Alltoall(names, 0, 1, MPI.OBJECT, names, 0, 1, MPI.OBJECT);
            assertThat(names).containsOnly("r" + rank);
            Object[] uneven = new Object[3];
            world.Allgatherv(
                    names, 0, rank, MPI.OBJECT, uneven, 0, new int[] {0, 1, 2}, new int[] {0, 2, 0}, MPI.OBJECT);
            assertThat(uneven).containsExactly("r2", "r2", "r1");
        });
    }
}
