package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class RangeTest {
    @Test
    void blocksCoverEveryIndexOnceAndKnowTheirOwners() {
        for (long length : new long[] {0, 1, 5, 12, 1001, Long.MAX_VALUE}) {
            for (int parts : new int[] {1, 2, 7, 12, 672}) {
                long end = 0;
                for (int part = 0; part < parts; part++) {
                    Range block = Range.block(length, part, parts);
                    assertThat(block.start()).isEqualTo(end);
                    assertThat(block.length() - length / parts).isBetween(0L, 1L);
                    assertThat(Range.block(length, 3 * part, 3 * parts).start()).isEqualTo(end);
                    end = block.end();
                    if (block.length() > 0) {
                        assertThat(Range.ownerOf(block.start(), length, parts)).isEqualTo(part);
                        assertThat(Range.ownerOf(end - 1, length, parts)).isEqualTo(part);
                    }
                }
                assertThat(end).isEqualTo(length);
            }
        }
    }

    @Test
    void anIntersectionLiesWithinTheFirstRange() {
        assertThat(new Range(2, 6).intersection(new Range(4, 9))).isEqualTo(new Range(4, 6));
        assertThat(new Range(2, 6).intersection(new Range(7, 9))).isEqualTo(new Range(6, 6));
        assertThat(new Range(2, 6).contains(2)).isTrue();
        assertThat(new Range(2, 6).contains(6)).isFalse();
    }

    @Test
    void whatDoesNotExistIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Range.block(10, 4, 4))
                .withMessage("10 indices in 4 blocks have no block 4");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Range.ownerOf(10, 10, 4))
                .withMessageContaining("no index 10");
        assertThatIllegalArgumentException().isThrownBy(() -> new Range(3, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> Blocks.balanced(Span.EMPTY, 0));
    }

    @Test
    void balancedBlocksAreThoseOfThePartition() {
        Blocks blocks = Blocks.balanced(Span.of(new int[10]), 4);
        for (int part = 0; part < 4; part++) {
            assertThat(new Range(blocks.displacement(part), blocks.displacement(part) + blocks.count(part)))
                    .isEqualTo(Range.block(10, part, 4));
        }
    }
}
