package io.tandem.compat;

import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import mpi.DoubleInt;
import mpi.Int2;
import mpi.MPI;
import mpi.MPIException;
import mpi.Struct;
import org.junit.jupiter.api.Test;

class StructTest {
    /** One field of every kind, alone and as an array, with no padding between them. */
    private static final class Everything extends Struct {
        final int[] single = {addByte(), addChar(), addShort(), addInt(), addLong(), addFloat(), addDouble()};
        final int[] array = {addByte(2), addChar(2), addShort(2), addInt(2), addLong(2), addFloat(2), addDouble(2)};
        final int pair = addStruct(MPI.int2);
        final int pairs = addStruct(MPI.doubleInt, 2);
        final int number = addData(MPI.FLOAT_COMPLEX);
        final int numbers = setOffset(144).addData(MPI.FLOAT_COMPLEX, 2);

        Everything() throws MPIException {}

        @Override
        protected Values newData() {
            return new Values();
        }

        final class Values extends Struct.Data {
            void fill() throws MPIException {
                putByte(single[0], (byte) 1);
                putChar(single[1], (char) 2);
                putShort(single[2], (short) 3);
                putInt(single[3], 4);
                putLong(single[4], 5);
                putFloat(single[5], 6);
                putDouble(single[6], 7);
                putByte(array[0], 1, (byte) 8);
                putChar(array[1], 1, (char) 9);
                putShort(array[2], 1, (short) 10);
                putInt(array[3], 1, 11);
                putLong(array[4], 1, 12);
                putFloat(array[5], 1, 13);
                putDouble(array[6], 1, 14);
                this.<Int2, Int2.Data>getData(MPI.int2, pair).putIndex(15);
                this.<DoubleInt, DoubleInt.Data>getData(MPI.doubleInt, pairs, 1).putValue(16);
                getBuffer(MPI.FLOAT_COMPLEX, number).putFloat(0, 17);
                getBuffer(MPI.FLOAT_COMPLEX, numbers, 1).putFloat(0, 18);
            }

            double[] read() {
                ByteBuffer bytes = getBuffer();
                return new double[] {
                    getByte(single[0]), getChar(single[1]), getShort(single[2]), getInt(single[3]),
                            (double) getLong(single[4]), getFloat(single[5]), getDouble(single[6]),
                    getByte(array[0], 1), getChar(array[1], 1), getShort(array[2], 1), getInt(array[3], 1),
                            (double) getLong(array[4], 1), getFloat(array[5], 1), getDouble(array[6], 1),
                    bytes.getInt(pair + 4), bytes.getDouble(pairs + 16), bytes.getFloat(number),
                            bytes.getFloat(numbers + 8)
                };
            }
        }
    }

    @Test
    void fieldsLieEndToEndAndAreFixedOnceInUse() throws Exception {
        Everything struct = new Everything();
        assertThat(struct.single).containsExactly(0, 1, 3, 5, 9, 17, 21);
        assertThat(struct.array).containsExactly(29, 31, 35, 39, 47, 63, 71);
        assertThat(List.of(struct.pair, struct.pairs, struct.number, struct.numbers))
                .containsExactly(87, 95, 127, 144);
        assertThatThrownBy(() -> struct.setOffset(159)).isInstanceOf(IllegalArgumentException.class);
        assertThat(struct.getExtent()).isEqualTo(160);
        assertThatThrownBy(struct::addInt).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void everyFieldTravelsFromAnArrayToABuffer() throws Exception {
        onRanks(3, (comm, rank) -> {
            Everything struct = new Everything();
            byte[] array = new byte[2 * struct.getExtent()];
            ByteBuffer buffer = MPI.newByteBuffer(array.length);
            struct.<Everything.Values>getData(array, 1).fill();
            comm.sendRecv(
                    array, 2, struct.getType(), (rank + 1) % 3, 0, buffer, 2, struct.getType(), MPI.ANY_SOURCE, 0);
            assertThat(struct.<Everything.Values>getData(buffer, 1).read())
                    .isEqualTo(IntStream.rangeClosed(1, 18).asDoubleStream().toArray());
            assertThat(struct.<Everything.Values>getData(buffer).read()).containsOnly(0);
            assertThat(struct.<Everything.Values>getData(array).read()).containsOnly(0);
        });
    }
}
