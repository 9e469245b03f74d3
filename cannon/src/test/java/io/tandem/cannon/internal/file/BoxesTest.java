package io.tandem.cannon.internal.file;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Npy;
import io.tandem.Range;
import io.tandem.Span;
import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class BoxesTest {
    @Property(tries = 400, seed = "1")
    void boxesAreExactlyTheSharesNumbers(
            @ForAll @Size(min = 1, max = 4) List<@LongRange(min = 1, max = 5) Long> lengths,
            @ForAll @IntRange(max = 3) int mode,
            @ForAll @IntRange(max = 14) int rank) {
        Shape shape = new Shape(lengths, mode % lengths.size());
        Share share = Whole.zeros(
                shape, Field.REAL, Range.block(shape.rows(), rank / 3, 5), Range.block(shape.columns(), rank % 3, 3));
        long numbers = 0;
        for (Npy.Block block : Boxes.of(share)) {
            double[] positions = new double[(int) (block.data().byteSize() / Double.BYTES)];
            for (int i = 0; i < positions.length; i++) {
                positions[i] = (double) positionOf(shape, block, i);
            }
            Span.of(positions).copyTo(block.data());
            numbers += positions.length;
        }
        double[] expected =
                new double[(int) (share.rows().length() * share.columns().length())];
        for (int i = 0; i < expected.length; i++) {
            long row = share.rows().start() + i / share.columns().length();
            expected[i] = (double) (row * shape.columns()
                    + share.columns().start()
                    + i % share.columns().length());
        }
        assertThat(numbers).isEqualTo(expected.length);
        assertThat(share.block().memory().toArray(JAVA_DOUBLE)).isEqualTo(expected);
    }

    /** Returns row * columns + column for a block's i-th number. */
    private static long positionOf(Shape shape, Npy.Block block, long i) {
        long position = 0;
        long rowStride = shape.columns();
        for (int axis = shape.order() - 1; axis >= 0; axis--) {
            long index = block.start()[axis] + i % block.count()[axis];
            i /= block.count()[axis];
            position += axis == shape.mode() ? index : index * rowStride;
            rowStride *= axis == shape.mode() ? 1 : shape.lengths().get(axis);
        }
        return position;
    }
}
