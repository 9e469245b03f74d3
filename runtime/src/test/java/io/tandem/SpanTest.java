package io.tandem;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tandem.internal.data.MemorySpan;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpanTest {
    private static final Map<ElementType, Object> ARRAYS = Map.of(
            ElementType.BYTE, new byte[] {1, -2, 3},
            ElementType.BOOLEAN, new boolean[] {true, false, true},
            ElementType.CHAR, new char[] {'a', '€', 'c'},
            ElementType.SHORT, new short[] {1, -2, 3},
            ElementType.INT, new int[] {1, -2, 3},
            ElementType.LONG, new long[] {1, -2, 3},
            ElementType.FLOAT, new float[] {1, -2, 3},
            ElementType.DOUBLE, new double[] {1, -2, 3});

    @Test
    void everyPrimitiveArraySurvivesPackingAndUnpacking() {
        ARRAYS.forEach((type, array) -> {
            Span packed = Span.of(new byte[3 * type.byteSize()]);
            Object copy = Array.newInstance(array.getClass().componentType(), 3);

            Span.ofArray(array).copyTo(packed);
            packed.copyTo(Span.ofArray(copy));

            assertThat(copy).isEqualTo(array);
            assertThat(Span.ofArray(array).layout().elementType()).contains(type);
        });
    }

    @Test
    void everyTypedBufferHoldsTheSameValuesInEitherByteOrder() {
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            for (ByteBuffer bytes : List.of(ByteBuffer.allocate(24), ByteBuffer.allocateDirect(24))) {
                bytes.order(order);
                assertThat(filled(bytes.asCharBuffer(), ElementType.CHAR).get(1))
                        .isEqualTo('€');
                assertThat(filled(bytes.asShortBuffer(), ElementType.SHORT).get(1))
                        .isEqualTo((short) -2);
                assertThat(filled(bytes.asIntBuffer(), ElementType.INT).get(1)).isEqualTo(-2);
                assertThat(filled(bytes.asLongBuffer(), ElementType.LONG).get(1))
                        .isEqualTo(-2);
                assertThat(filled(bytes.asFloatBuffer(), ElementType.FLOAT).get(1))
                        .isEqualTo(-2);
                assertThat(filled(bytes.asDoubleBuffer(), ElementType.DOUBLE).get(1))
                        .isEqualTo(-2);
            }
        }
    }

    @Test
    void aBufferCountsFromPositionToLimitAndKeepsBoth() {
        int[] values = new int[5];
        IntBuffer buffer = IntBuffer.wrap(values).position(1).limit(3);

        Span.of(new int[] {7, 8}).copyTo(Span.of(buffer));

        assertThat(values).containsExactly(0, 7, 8, 0, 0);
        assertThat(List.of(buffer.position(), buffer.limit())).containsExactly(1, 3);
        assertThatExceptionOfType(IndexOutOfBoundsException.class)
                .isThrownBy(() -> Span.of(buffer).strided(2, 1, 2));
    }

    @Test
    void anyByteButZeroIsTrue() {
        boolean[] flags = new boolean[3];

        Span.of(new byte[] {2, 0, -128}).copyTo(Span.of(flags));

        assertThat(flags).containsExactly(true, false, true);
    }

    @Test
    void countsAndStridesMayExceedAnInt(@TempDir Path directory) throws IOException {
        long stride = 3L << 30;
        try (Arena arena = Arena.ofConfined();
                FileChannel sparse = FileChannel.open(
                        directory.resolve("sparse"),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.SPARSE,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE)) {
            MemorySegment memory = sparse.map(FileChannel.MapMode.READ_WRITE, 0, 2 * stride + 1, arena);
            Span all = Span.of(memory);

            Span.of(new byte[] {1, 2, 3}).copyTo(all.strided(3, 1, stride));

            assertThat(all.count()).isEqualTo(2 * stride + 1);
            assertThat(memory.get(JAVA_BYTE, 2 * stride)).isEqualTo((byte) 3);
            assertThat(Blocks.of(all, new long[] {stride, 1})
                            .get(1)
                            .segment()
                            .orElseThrow()
                            .get(JAVA_BYTE, 0))
                    .isEqualTo((byte) 2);
        }
    }

    @Test
    void aStridedSpanPicksBlocksAndSlicesByThem() {
        int[] picked = new int[4];

        Span.of(new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8}, 1, 1)
                .strided(3, 2, 3)
                .slice(1, 2)
                .copyTo(Span.of(picked));

        assertThat(picked).containsExactly(4, 5, 7, 8);
    }

    @Test
    void copyingOntoItselfReadsBeforeItWrites() {
        int[] reversed = {1, 2, 3, 4, 5};
        int[] shifted = reversed.clone();
        boolean[] flags = {true, false, true};

        Span.of(reversed, 4, 1).strided(5, 1, -1).copyTo(Span.of(reversed));
        Span.of(shifted, 0, 4).copyTo(Span.of(shifted, 1, 4));
        Span.of(flags, 2, 1).strided(2, 1, -1).copyTo(Span.of(flags, 1, 2));

        assertThat(reversed).containsExactly(5, 4, 3, 2, 1);
        assertThat(shifted).containsExactly(1, 1, 2, 3, 4);
        assertThat(flags).containsExactly(true, true, false);
    }

    @Test
    void copiesBetweenTwoScatteredSpansMayBeLongerThanTheStaging() {
        int[] source = new int[20_000];
        int[] target = new int[30_000];
        source[19_998] = 7;

        Span.of(source).strided(10_000, 1, 2).copyTo(Span.of(target).strided(10_000, 1, 3));

        assertThat(target[29_997]).isEqualTo(7);
    }

    @Test
    void onlyPackedMemoryHasASegment() {
        Span ints = Span.of(new int[8]);

        assertThat(ints.strided(2, 3, 3).segment().map(MemorySegment::byteSize)).contains(24L);
        assertThat(ints.strided(2, 3, 4).segment()).isEmpty();
        assertThat(Span.of(new boolean[2]).segment()).isEmpty();
    }

    @Test
    void aConfinedArenaIsRecognisedThroughItsBuffersAndViews() {
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            assertThat(MemorySpan.of(Span.of(confined.allocate(8)).slice(1, 2)).isConfined())
                    .isTrue();
            assertThat(MemorySpan.of(Span.of(confined.allocate(8).asByteBuffer().asIntBuffer()))
                            .isConfined())
                    .isTrue();
            assertThat(MemorySpan.of(Span.of(shared.allocate(8))).isConfined()).isFalse();
            assertThat(MemorySpan.of(Span.of(ByteBuffer.allocateDirect(8))).isConfined())
                    .isFalse();
        }
    }

    @Test
    void viewsThatDoNotFitNameTheirValues() {
        Span four = Span.of(new int[4]);

        assertThatIllegalArgumentException().isThrownBy(() -> four.slice(0, -1)).withMessage("count -1 is negative");
        for (long offset : new long[] {-1, 3, Long.MAX_VALUE}) {
            assertThatExceptionOfType(IndexOutOfBoundsException.class)
                    .isThrownBy(() -> four.slice(offset, 2))
                    .withMessage("offset " + offset + " and count 2 do not fit a span of 4 elements");
        }
        assertThatExceptionOfType(IndexOutOfBoundsException.class)
                .isThrownBy(() -> four.as(four.layout(), Long.MAX_VALUE));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> four.as(ElementType.DOUBLE_INT))
                .withMessageContaining("16 bytes are not a whole number of DOUBLE_INT");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> four.strided(2, 1, 2).as(ElementType.LONG))
                .withMessageContaining("has gaps");
    }

    @Test
    void aSmallerOrReadOnlyTargetIsRefused() {
        Span source = Span.of(new int[2]);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> source.copyTo(Span.of(new int[1])))
                .withMessageContaining("smaller");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> source.copyTo(Span.of(ByteBuffer.allocate(8).asReadOnlyBuffer())))
                .withMessageContaining("read-only");
    }

    @Test
    void whatIsNoPrimitiveArrayOrNoSpanOfOursIsNamed() {
        Span foreign = (Span)
                Proxy.newProxyInstance(Span.class.getClassLoader(), new Class<?>[] {Span.class}, (_, _, _) -> null);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.ofArray(new int[1][1]))
                .withMessageStartingWith("int[][] is not");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.EMPTY.copyTo(foreign))
                .withMessageContaining("only the methods of Span");
    }

    /** With one, initialising the implementation would initialise the interface first, and its constants too early. */
    @Test
    void interfacesWithConstantsHaveNoDefaultMethods() {
        for (Class<?> type : List.of(Span.class, Blocks.class, Reduction.class)) {
            assertThat(type.getDeclaredMethods()).noneMatch(Method::isDefault);
        }
    }

    private static <B extends Buffer> B filled(B buffer, ElementType type) {
        Span.ofArray(ARRAYS.get(type)).copyTo(Span.of(buffer));
        assertThat(Span.of(buffer).layout().elementType()).contains(type);
        return buffer;
    }
}
