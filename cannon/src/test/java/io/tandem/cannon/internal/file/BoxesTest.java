package io.tandem.cannon.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import io.tandem.cannon.internal.kernel.Parts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class RunsTest {
    @Property(tries = 400, seed = "1")
    void runsAreExactlyTheSharesNumbersInFileOrder(
            @ForAll @Size(min = 1, max = 4) List<@LongRange(min = 1, max = 5) Long> lengths,
            @ForAll @IntRange(max = 3) int mode,
            @ForAll @IntRange(max = 14) int rank,
            @ForAll boolean fortranOrder)
            throws IOException {
        Shape shape = new Shape(lengths, mode % lengths.size());
        Share share = Whole.zeros(
                shape, Field.REAL, Parts.of(shape.rows(), rank / 3, 5), Parts.of(shape.columns(), rank % 3, 3));
        List<List<Long>> found = new ArrayList<>();
        Runs.forEach(share, fortranOrder, (fileIndex, blockIndex, blockStride, count) -> {
            for (long i = 0; i < count; i++) {
                found.add(List.of(fileIndex + i, blockIndex + i * blockStride));
            }
        });
        assertThat(found).isEqualTo(byDefinition(share, fortranOrder));
    }

    private static List<List<Long>> byDefinition(Share share, boolean fortranOrder) {
        Shape shape = share.shape();
        List<List<Long>> pairs = new ArrayList<>();
        for (long fileIndex = 0; fileIndex < shape.rows() * shape.columns(); fileIndex++) {
            long[] index = new long[shape.order()];
            long rest = fileIndex;
            for (int fastest = 0; fastest < index.length; fastest++) {
                int axis = fortranOrder ? fastest : index.length - 1 - fastest;
                index[axis] = rest % shape.lengths().get(axis);
                rest /= shape.lengths().get(axis);
            }
            long row = 0;
            for (int axis = 0; axis < index.length; axis++) {
                row = axis == shape.mode() ? row : row * shape.lengths().get(axis) + index[axis];
            }
            long column = index[shape.mode()];
            if (share.holds(row, column)) {
                pairs.add(List.of(
                        fileIndex,
                        share.block()
                                .indexOf(
                                        row - share.rows().start(),
                                        column - share.columns().start())));
            }
        }
        return pairs;
    }
}
