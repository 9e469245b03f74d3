package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.committed;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.DoubleInt;
import mpi.FloatComplex;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import mpi.ShortInt;
import mpi.UserFunction;
import org.junit.jupiter.api.Test;

class OpTest {
    /** Each operation, and what it makes of the operands 6, 3 and 2. */
    private static final Map<Op, Integer> ARITHMETIC = Map.of(MPI.MAX, 6, MPI.MIN, 2, MPI.SUM, 11, MPI.PROD, 36);

    private static final Map<Op, Integer> LOGIC =
            Map.of(MPI.LAND, 1, MPI.LOR, 1, MPI.LXOR, 1, MPI.BAND, 2, MPI.BOR, 7, MPI.BXOR, 7);

    private static final Map<Datatype, Class<?>> INTEGERS =
            Map.of(MPI.BYTE, byte.class, MPI.SHORT, short.class, MPI.INT, int.class, MPI.LONG, long.class);
    private static final Map<Datatype, Class<?>> REALS = Map.of(MPI.FLOAT, float.class, MPI.DOUBLE, double.class);

    @Test
    void predefinedOperationsActOnEveryTypeThatTheyAreDefinedFor() throws Exception {
        onRanks(3, (comm, rank) -> {
            byte mine = new byte[] {6, 3, 2}[rank];
            check(comm, mine, ARITHMETIC, INTEGERS);
            check(comm, mine, ARITHMETIC, REALS);
            check(comm, mine, LOGIC, INTEGERS);
            for (Map<Op, Integer> results : List.of(ARITHMETIC, LOGIC)) {
                for (Op op : results.keySet()) {
                    char[] value = {(char) mine};
                    comm.allReduce(value, 1, MPI.CHAR, op);
                    assertThat((int) value[0]).isEqualTo(results.get(op));
                    assertThat(op.isCommutative()).isTrue();
                }
            }
            byte[] unsigned = {rank == 1 ? (byte) 200 : 1};
            comm.allReduce(unsigned, 1, MPI.BYTE, MPI.MAX);
            assertThat(unsigned).containsExactly((byte) 200);
        });
    }

    @Test
    void booleansCombineLogicallyUnderAnyOperation() throws Exception {
        boolean[] and = {false, false, false, true};
        boolean[] or = {false, true, true, true};
        boolean[] xor = {false, true, false, true};
        Map<Op, boolean[]> results = Map.of(
                MPI.LAND, and, MPI.BAND, and, MPI.MIN, and, MPI.PROD, and, MPI.LOR, or, MPI.BOR, or, MPI.MAX, or,
                MPI.SUM, or, MPI.LXOR, xor, MPI.BXOR, xor);
        onRanks(3, (comm, rank) -> {
            for (Op op : results.keySet()) {
                boolean[] values = {false, rank < 1, rank < 2, true};
                comm.allReduce(values, 4, MPI.BOOLEAN, op);
                assertThat(values).isEqualTo(results.get(op));
            }
        });
    }

    @Test
    void complexNumbersAddAndMultiply() throws Exception {
        onRanks(3, (comm, _) -> {
            float[] floats = new float[4];
            FloatComplex.get(floats).putReal(2);
            FloatComplex.get(floats, 1).putImag(1);
            ByteBuffer floatBytes = MPI.newByteBuffer(16);
            comm.allReduce(floats, floatBytes, 2, MPI.FLOAT_COMPLEX, MPI.PROD);
            assertThat(FloatComplex.get(floatBytes).getReal()).isEqualTo(8);
            assertThat(FloatComplex.get(floatBytes, 1).getImag()).isEqualTo(-1);
            FloatBuffer second = FloatComplex.get(FloatBuffer.wrap(floats), 1).getBuffer();
            comm.allReduce(second, 1, MPI.FLOAT_COMPLEX, MPI.SUM);
            assertThat(FloatComplex.get(second).getImag()).isEqualTo(3).isEqualTo(floats[3]);

            double[] doubles = new double[4];
            DoubleComplex.get(doubles).putReal(2);
            DoubleComplex.get(doubles, 1).putImag(1);
            ByteBuffer doubleBytes = MPI.newByteBuffer(32);
            comm.allReduce(doubles, doubleBytes, 2, MPI.DOUBLE_COMPLEX, MPI.PROD);
            assertThat(DoubleComplex.get(doubleBytes).getReal()).isEqualTo(8);
            assertThat(DoubleComplex.get(doubleBytes, 1).getImag()).isEqualTo(-1);
            DoubleBuffer last = DoubleComplex.get(DoubleBuffer.wrap(doubles), 1).getBuffer();
            comm.allReduce(last, 1, MPI.DOUBLE_COMPLEX, MPI.SUM);
            assertThat(DoubleComplex.get(last).getImag()).isEqualTo(3).isEqualTo(doubles[3]);
        });
    }

    @Test
    void locationsAreTheLowestThatHaveTheExtreme() throws Exception {
        onRanks(5, (comm, rank) -> {
            short value = new short[] {4, -7, 9, -7, 9}[rank];
            for (Op op : List.of(MPI.MINLOC, MPI.MAXLOC)) {
                List<Integer> expected = op == MPI.MINLOC ? List.of(-7, 1) : List.of(9, 2);
                ByteBuffer pairs = MPI.newByteBuffer(32);

                Int2.Data ints = MPI.int2.getData(pairs, 1);
                ints.putValue(value);
                ints.putIndex(rank);
                comm.allReduce(pairs, 2, MPI.INT2, op);
                assertThat(List.of(ints.getValue(), ints.getIndex())).isEqualTo(expected);

                ShortInt.Data shorts = MPI.shortInt.getData(pairs, 1);
                shorts.putValue(value);
                shorts.putIndex(rank);
                comm.allReduce(pairs, 2, MPI.SHORT_INT, op);
                assertThat(List.of((int) shorts.getValue(), shorts.getIndex())).isEqualTo(expected);

                LongInt.Data longs = MPI.longInt.getData(pairs, 1);
                longs.putValue(value);
                longs.putIndex(rank);
                comm.allReduce(pairs, 2, MPI.LONG_INT, op);
                assertThat(List.of((int) longs.getValue(), longs.getIndex())).isEqualTo(expected);

                FloatInt.Data floats = MPI.floatInt.getData(pairs, 1);
                floats.putValue(value);
                floats.putIndex(rank);
                comm.allReduce(pairs, 2, MPI.FLOAT_INT, op);
                assertThat(List.of((int) floats.getValue(), floats.getIndex())).isEqualTo(expected);

                DoubleInt.Data doubles = MPI.doubleInt.getData(pairs, 1);
                doubles.putValue(value);
                doubles.putIndex(rank);
                comm.allReduce(pairs, 2, MPI.DOUBLE_INT, op);
                assertThat(List.of((int) doubles.getValue(), doubles.getIndex()))
                        .isEqualTo(expected);

                int[] plain = {value, rank};
                comm.allReduce(plain, 1, MPI.INT2, op);
                assertThat(List.of(plain[0], plain[1])).isEqualTo(expected);
            }
        });
    }

    @Test
    void userFunctionCombinesInRankOrderAndSeesItsDatatypesLayout() throws Exception {
        onRanks(5, (comm, rank) -> {
            Datatype spaced = committed(Datatype.createVector(2, 1, 2, MPI.INT));
            Op append = new Op(
                    new UserFunction() {
                        @Override
                        public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
                                throws MPIException {
                            int[] in = (int[]) inVec;
                            int[] inOut = (int[]) inOutVec;
                            for (int at = 0; at < count * datatype.getExtent(); at += datatype.getExtent()) {
                                inOut[at] += in[at] * inOut[at + 2];
                                inOut[at + 2] *= in[at + 2];
                            }
                        }
                    },
                    false);
            // Each element is some decimal digits, a gap, and the power of ten that shifts by as many.
            int[] digits = {rank + 1, -1, 10, 5 - rank, -1, 10};
            comm.allReduce(digits, 2, spaced, append);
            assertThat(digits).containsExactly(12345, -1, 100_000, 54321, -1, 100_000);
            assertThat(append.isCommutative() || append.isNull()).isFalse();
            append.free();
            assertThat(append.isNull()).isTrue();
            assertFails(MPI.ERR_OP, () -> comm.allReduce(digits, 2, spaced, append));
        });
    }

    @Test
    void userFunctionGetsAUsableDatatypeThoughItsOwnWasFreedMeanwhile() throws Exception {
        UserFunction add = new UserFunction() {
            @Override
            public void call(Object in, Object inOut, int count, Datatype datatype) throws MPIException {
                for (int i = 0; i < count * datatype.getExtent(); i++) {
                    ((int[]) inOut)[i] += ((int[]) in)[i];
                }
            }
        };
        onRanks(2, (comm, rank) -> {
            Datatype pair = committed(Datatype.createContiguous(2, MPI.INT));
            IntBuffer values = MPI.newIntBuffer(2).put(0, 1).put(1, 2);
            if (rank == 1) {
                comm.recv(null, 0, MPI.INT, 0, 0);
            }
            Request sum = comm.iAllReduce(values, 1, pair, new Op(add, true));
            pair.free();
            if (rank == 0) {
                comm.send(null, 0, MPI.INT, 1, 0);
            }
            sum.waitFor();
            assertThat(new int[] {values.get(0), values.get(1)}).containsExactly(2, 4);
        });
    }

    @Test
    void userFunctionTakesArraysOfEveryBaseTypeOrBuffers() throws Exception {
        UserFunction keepLeft = new UserFunction() {
            @Override
            public void call(Object inVec, Object inOutVec, int count, Datatype datatype) {
                System.arraycopy(inVec, 0, inOutVec, 0, count);
            }
        };
        UserFunction addBuffers = new UserFunction() {
            @Override
            public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) {
                for (int i = 0; i < count; i++) {
                    inOut.putLong(8 * i, in.getLong() + inOut.getLong());
                }
            }
        };
        onRanks(3, (comm, rank) -> {
            Map<Op, Integer> first = Map.of(new Op(keepLeft, false), 6);
            check(comm, (byte) (6 + rank), first, INTEGERS);
            check(comm, (byte) (6 + rank), first, REALS);
            boolean[] flags = {rank == 0, rank != 0};
            comm.allReduce(flags, 2, MPI.BOOLEAN, new Op(keepLeft, false));
            assertThat(flags).containsExactly(true, false);
            long[] many = new long[50_000];
            Arrays.setAll(many, i -> i);
            comm.allReduce(many, many.length, MPI.LONG, new Op(addBuffers, true));
            assertThat(IntStream.range(0, many.length).allMatch(i -> many[i] == 3L * i))
                    .isTrue();
        });
        ByteBuffer result = MPI.newByteBuffer(4);
        keepLeft.call(MPI.newByteBuffer(4).putInt(0, 5), result, 1, MPI.INT);
        assertThat(result.getInt(0)).isEqualTo(5);
        assertThatThrownBy(() -> addBuffers.call(new long[1], new long[1], 1, MPI.LONG))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void userFunctionThatThrowsFailsOnlyItsOwnReduction() throws Exception {
        Op broken = new Op(
                new UserFunction() {
                    @Override
                    public void call(Object inVec, Object inOutVec, int count, Datatype datatype) throws MPIException {
                        throw new MPIException("no sum today");
                    }
                },
                true);
        onRanks(3, (comm, _) -> {
            assertFails(MPI.ERR_OP, () -> Comm.reduceLocal(new int[1], new int[1], 1, MPI.INT, broken));
            assertFails(MPI.ERR_OP, () -> comm.allReduce(new int[1], 1, MPI.INT, broken));
            int[] ranks = {1};
            comm.allReduce(ranks, 1, MPI.INT, MPI.SUM);
            assertThat(ranks).containsExactly(3);
        });
    }

    @Test
    void reduceLocalCombinesIntoTheSecondBuffer() throws Exception {
        Ranks.initialize();
        int[] inOut = {1, 2, 3};
        Comm.reduceLocal(ints(10, 20, 30), inOut, 2, committed(Datatype.createResized(MPI.INT, 0, 8)), MPI.SUM);
        assertThat(inOut).containsExactly(11, 2, 33);
    }

    @Test
    void operationThatIsNotDefinedIsRefused() throws Exception {
        onRanks(1, (comm, _) -> {
            ByteBuffer data = MPI.newByteBuffer(16);
            Datatype mixed = committed(
                    Datatype.createStruct(new int[] {1, 1}, new int[] {0, 4}, new Datatype[] {MPI.INT, MPI.FLOAT}));
            assertFails(MPI.ERR_OP, () -> comm.allReduce(data, 1, MPI.DOUBLE, MPI.BAND));
            assertFails(MPI.ERR_OP, () -> comm.allReduce(data, 1, MPI.INT, MPI.MAXLOC));
            assertFails(MPI.ERR_OP, () -> comm.allReduce(data, 1, MPI.DOUBLE_COMPLEX, MPI.MAX));
            assertFails(MPI.ERR_OP, () -> comm.allReduce(data, 1, mixed, MPI.SUM));
            assertFails(MPI.ERR_OP, () -> comm.allReduce(data, 1, MPI.INT, MPI.REPLACE));
            assertFails(MPI.ERR_OP, () -> comm.allReduce(data, 1, MPI.INT, null));
            assertFails(MPI.ERR_OP, MPI.SUM::free);
        });
    }

    private static void check(Comm comm, byte mine, Map<Op, Integer> results, Map<Datatype, Class<?>> types)
            throws MPIException {
        for (Op op : results.keySet()) {
            for (Datatype type : types.keySet()) {
                Object value = Array.newInstance(types.get(type), 1);
                Array.setByte(value, 0, mine);
                comm.allReduce(value, 1, type, op);
                assertThat(Array.getDouble(value, 0)).as(type.getName()).isEqualTo((double) results.get(op));
            }
        }
    }
}
