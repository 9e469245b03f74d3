package io.tandem.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Random nested layouts, with negative strides and empty blocks, against {@link NaiveLayout}. */
class LayoutPropertiesTest {
    /** Elements whose lowest byte is byte {@code shift} of a memory. */
    private record Placement(Layout layout, int count, int origin, List<Integer> bytes) {
        static Placement random(Random random, int shift) {
            NaiveLayout naive = NaiveLayout.random(random, random.nextInt(4));
            int count = random.nextInt(1, 5);
            long[] offsets = naive.byteOffsets(count);
            int origin = shift - (int) LongStream.of(offsets).min().orElse(0);
            List<Integer> bytes = LongStream.of(offsets)
                    .mapToObj(offset -> (int) offset + origin)
                    .toList();
            return new Placement(naive.layout(), count, origin, bytes);
        }

        int end() {
            return bytes.stream().mapToInt(at -> at + 1).max().orElse(0);
        }

        MemorySpan in(Span memory) {
            // An origin may lie outside the memory, so get there by way of an empty element with that extent.
            Layout step = Layout.of(ElementType.BYTE).repeat(0).resized(0, origin);
            return MemorySpan.of(memory.as(step, 2).slice(1, 1).as(layout, count));
        }
    }

    @Property(seed = "1", tries = 1500)
    void boundsAndTypesAreThoseOfTheStandard(@ForAll Random random) {
        NaiveLayout naive = NaiveLayout.random(random, random.nextInt(1, 4));
        Layout layout = naive.layout();

        assertThat(layout.byteSize()).isEqualTo(naive.byteOffsets(1).length);
        assertThat(layout.lowerBound()).isEqualTo(naive.lowerBound());
        assertThat(layout.extent()).isEqualTo(naive.extent());
        assertThat(layout.trueLowerBound()).isEqualTo(naive.trueLowerBound());
        assertThat(layout.trueExtent()).isEqualTo(naive.trueExtent());
        List<ElementType> types =
                naive.values().stream().map(NaiveLayout.Value::type).distinct().toList();
        if (!types.isEmpty()) {
            assertThat(layout.elementType())
                    .isEqualTo(types.size() == 1 ? Optional.of(types.getFirst()) : Optional.empty());
        }
    }

    @Property(seed = "2", tries = 300)
    void basicElementsCountsWholeValuesOnly(@ForAll Random random) {
        NaiveLayout naive = NaiveLayout.random(random, random.nextInt(1, 4));
        int size = naive.values().size();
        long bytes = 0;
        for (int values = 0; values < 2 * size; values++) {
            int next = naive.values().get(values % size).type().byteSize();
            assertThat(naive.layout().basicElements(bytes)).isEqualTo(OptionalLong.of(values));
            assertThat(naive.layout().basicElements(bytes + 1).isPresent()).isEqualTo(next == 1);
            bytes += next;
        }
    }

    @Property(seed = "3", tries = 1000)
    void packingInFragmentsGathersTheMappedBytes(@ForAll Random random) {
        Placement placement = Placement.random(random, 3);
        byte[] memory = randomBytes(random, placement.end());
        MemorySpan span = placement.in(Span.of(memory));
        byte[] expected = new byte[placement.bytes.size()];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = memory[placement.bytes.get(i)];
        }

        byte[] packed = new byte[expected.length];
        for (int done = 0, bytes; done < packed.length; done += bytes) {
            bytes = random.nextInt(packed.length - done + 1);
            span.pack(done, MemorySegment.ofArray(packed), done, bytes);
        }

        assertThat(packed).isEqualTo(expected);
    }

    @Property(seed = "4", tries = 1000)
    void unpackingInFragmentsWritesTheMappedBytesAndNoOthers(@ForAll Random random) {
        Placement placement = Placement.random(random, 3);
        byte[] memory = randomBytes(random, placement.end() + 5);
        byte[] packed = randomBytes(random, placement.bytes.size());
        byte[] expected = memory.clone();
        for (int i = 0; i < packed.length; i++) {
            expected[placement.bytes.get(i)] = packed[i];
        }

        MemorySpan span = placement.in(Span.of(memory));
        for (int done = 0, bytes; done < packed.length; done += bytes) {
            bytes = random.nextInt(packed.length - done + 1);
            span.unpack(done, MemorySegment.ofArray(packed), done, bytes);
        }

        assertThat(memory).isEqualTo(expected);
    }

    @Property(seed = "5", tries = 500)
    void aForeignByteOrderActsAsItsValuesInNativeOrder(@ForAll Random random) {
        Placement placement = Placement.random(random, random.nextInt(8));
        long[] values = random.longs(placement.end() / Long.BYTES + 1).toArray();
        ByteOrder foreign =
                ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        var buffer = ByteBuffer.allocate(values.length * Long.BYTES)
                .order(foreign)
                .asLongBuffer()
                .put(0, values);
        byte[] expected = new byte[placement.bytes.size()];
        byte[] packed = new byte[expected.length];

        placement.in(Span.of(values)).copyTo(Span.of(expected));
        placement.in(Span.of(buffer)).copyTo(Span.of(packed));
        assertThat(packed).isEqualTo(expected);

        random.nextBytes(packed);
        for (Span memory : List.of(Span.of(values), Span.of(buffer))) {
            MemorySpan.of(placement.in(memory)).unpack(0, MemorySegment.ofArray(packed), 0, packed.length);
        }
        long[] stored = new long[values.length];
        buffer.get(stored);
        assertThat(stored).isEqualTo(values);
    }

    @Property(seed = "6", tries = 300)
    void aViewFitsExactlyWhenItsBytesDo(@ForAll Random random) {
        Placement tight = Placement.random(random, 0);
        if (tight.bytes.isEmpty()) {
            return;
        }
        Placement early = new Placement(tight.layout, tight.count, tight.origin - 1, tight.bytes);
        byte[] memory = new byte[tight.end()];

        assertThat(tight.in(Span.of(memory)).byteSize()).isEqualTo(tight.bytes.size());
        assertThatExceptionOfType(IndexOutOfBoundsException.class).isThrownBy(() -> early.in(Span.of(memory)));
        assertThatExceptionOfType(IndexOutOfBoundsException.class)
                .isThrownBy(() -> tight.in(Span.of(Arrays.copyOf(memory, memory.length - 1))));
    }

    @Property(seed = "7", tries = 3000)
    void spansOverlapExactlyWhenTheyShareAByte(@ForAll Random random) {
        long seed = random.nextLong();
        Placement one = Placement.random(new Random(seed), 0);
        // Shifted twins take a shortcut of their own.
        Placement other =
                Placement.random(random.nextBoolean() ? new Random(seed) : random, random.nextInt(one.end() + 2));
        Span memory = Span.of(new byte[Math.max(one.end(), other.end())]);
        BitSet bytes = new BitSet();
        one.bytes.forEach(bytes::set);
        boolean share = other.bytes.stream().anyMatch(bytes::get);
        boolean interleave = !share && other.bytes.stream().anyMatch(at -> at < one.end());

        assertThat(one.in(memory).overlaps(other.in(memory))).isEqualTo(share);
        assertThat(other.in(memory).overlaps(one.in(memory))).isEqualTo(share);
        Statistics.label("only interleave")
                .collect(interleave)
                .coverage(cases -> cases.check(true).count(n -> n > 100));
    }

    @Property(seed = "8", tries = 500)
    void runsListEveryByteInPackedOrderAndAreMerged(@ForAll Random random) {
        NaiveLayout naive = NaiveLayout.random(random, random.nextInt(4));
        int count = random.nextInt(4);
        long[] expected = naive.byteOffsets(count);
        LongStream.Builder offsets = LongStream.builder();

        Layouts.forEachRun(naive.layout(), count, (memoryOffset, packedOffset, length) -> {
            assertThat(memoryOffset).isEqualTo(expected[(int) packedOffset]);
            assertThat(packedOffset == 0 || expected[(int) packedOffset - 1] != memoryOffset - 1)
                    .isTrue();
            LongStream.range(memoryOffset, memoryOffset + length).forEach(offsets);
        });

        assertThat(offsets.build().toArray()).isEqualTo(expected);
    }

    private static byte[] randomBytes(Random random, int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }
}
