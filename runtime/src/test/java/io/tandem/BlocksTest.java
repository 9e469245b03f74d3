package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.internal.data.BlockList;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BlocksTest {
    private final int[] values = IntStream.range(0, 12).toArray();
    private final Span span = Span.of(values);

    @Test
    void eachPeerGetsItsCountFromItsDisplacement() {
        assertThat(contents(Blocks.of(span, new int[] {2, 0, 1}, new int[] {7, -99, 1})))
                .isEqualTo("[7, 8][][1]");
        assertThat(contents(Blocks.of(span, new int[] {1, 0, 2}))).isEqualTo("[0][][1, 2]");
        assertThat(contents(Blocks.even(span.slice(2, 4), 2))).isEqualTo("[2, 3][4, 5]");
        assertThat(Blocks.even(span, 3).displacement(2)).isEqualTo(8);
    }

    @Test
    void changingTheArraysAfterwardsChangesNothing() {
        long[] counts = {2};
        long[] displacements = {3};
        Blocks blocks = Blocks.of(span, counts, displacements);

        counts[0] = 9;
        displacements[0] = 9;

        assertThat(List.of(blocks.count(0), blocks.displacement(0))).containsExactly(2L, 3L);
    }

    @Test
    void badCountsAndDisplacementsNameThePeer() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Blocks.of(span, new int[] {1, -4}))
                .withMessage("count -4 for peer 1 is negative");
        for (long displacement : new long[] {-1, 11, Long.MAX_VALUE}) {
            assertThatExceptionOfType(IndexOutOfBoundsException.class)
                    .isThrownBy(() -> Blocks.of(span, new long[] {1, 2}, new long[] {0, displacement}))
                    .withMessageContaining("count 2 at displacement " + displacement + " for peer 1");
        }
        assertThatExceptionOfType(IndexOutOfBoundsException.class)
                .isThrownBy(() -> Blocks.of(span, new long[] {1, Long.MAX_VALUE, 1}))
                .withMessageContaining("for peer 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Blocks.of(span, new int[2], new int[3]))
                .withMessage("there are 2 counts but 3 displacements");
        for (int parts : new int[] {5, 0, -1}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Blocks.even(span, parts))
                    .withMessageContaining(parts + " equal blocks");
        }
        assertThatIllegalStateException().isThrownBy(() -> Blocks.of(span, span).displacement(0));
    }

    @Test
    void overlappingReceiveBlocksAreNamed() {
        assertThat(refusal(Blocks.of(span, new int[] {3, 2, 2}, new int[] {4, 0, 6})))
                .isEqualTo("receive blocks 0 and 2 overlap");
    }

    @Test
    void overlapIsSeenThroughDifferentViewsOfOneMemory() {
        ByteBuffer direct = ByteBuffer.allocateDirect(16);
        boolean[] flags = new boolean[4];

        assertThat(refusal(Blocks.of(span.slice(2, 2), Span.of(IntBuffer.wrap(values, 3, 2)))))
                .endsWith("overlap");
        assertThat(refusal(Blocks.of(Span.of(direct.asLongBuffer()), Span.of(direct.slice(15, 1)))))
                .endsWith("overlap");
        assertThat(refusal(Blocks.of(Span.of(flags, 0, 2), Span.of(flags, 1, 2))))
                .endsWith("overlap");
    }

    @Test
    void emptyBlocksAndOtherArraysDoNotOverlap() {
        Blocks blocks = Blocks.of(
                span, span.slice(3, 0), Span.of(new int[12]), Span.of(new boolean[3]), Span.of(new boolean[3]));

        assertThat(refusal(blocks)).isEmpty();
    }

    @Test
    void theColumnsOfALargeMatrixOnlyInterleave() {
        int peers = 672;
        int rows = 5000;
        Layout column = Layout.of(ElementType.BYTE).strided(rows, 1, peers).resized(0, 1);

        assertThat(refusal(Blocks.even(Span.of(new byte[rows * peers]).as(column, peers), peers)))
                .isEmpty();
    }

    @Test
    void aReadOnlyBlockCannotReceive() {
        assertThat(refusal(Blocks.of(span, Span.of(ByteBuffer.allocate(1).asReadOnlyBuffer()))))
                .isEqualTo("receive block 1 is read-only");
    }

    @Property(seed = "1", tries = 2000)
    void stridedBlocksAreRefusedExactlyWhenTwoShareAnElement(@ForAll Random random) {
        int[][] arrays = new int[2][64];
        BitSet taken = new BitSet();
        boolean overlap = false;
        Span[] blocks = new Span[random.nextInt(1, 7)];
        for (int peer = 0; peer < blocks.length; peer++) {
            int array = random.nextInt(2);
            int start = random.nextInt(20, 40);
            int count = random.nextInt(4);
            int stride = random.nextInt(1, 8) * (random.nextBoolean() ? 1 : -1);
            blocks[peer] = Span.of(arrays[array], start, 1).strided(count, 1, stride);
            for (int i = 0; i < count; i++) {
                overlap |= taken.get(64 * array + start + i * stride);
                taken.set(64 * array + start + i * stride);
            }
        }

        assertThat(refusal(Blocks.of(blocks)).endsWith("overlap")).isEqualTo(overlap);
    }

    private static String refusal(Blocks blocks) {
        try {
            BlockList.of(blocks).checkReceivable();
            return "";
        } catch (IllegalArgumentException e) {
            return e.getMessage();
        }
    }

    private static String contents(Blocks blocks) {
        StringBuilder text = new StringBuilder();
        for (int peer = 0; peer < blocks.size(); peer++) {
            int[] block = new int[(int) blocks.count(peer)];
            blocks.get(peer).copyTo(Span.of(block));
            text.append(Arrays.toString(block));
        }
        return text.toString();
    }
}
