package mpi;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A predefined operation, which is one of Tandem's reductions.
 *
 * @param pairs the items as Tandem must see them to find a value's location, or null for other operations
 */
record BuiltInReducer(
        Communicator ranks, Reduction reduction, @Nullable Layout pairs) implements Reducer {
    static BuiltInReducer of(Communicator ranks, Reduction reduction, Datatype type) {
        Base base = type.base();
        if (base == Base.OBJECT) {
            throw new IllegalArgumentException("MPI.OBJECT needs an operation that is made from a User_function");
        }
        boolean least = reduction.equals(Reduction.MIN_LOCATION);
        if (!least && !reduction.equals(Reduction.MAX_LOCATION)) {
            return new BuiltInReducer(ranks, reduction, null);
        }
        Layout layout = type.layout();
        return switch (type.Size() % 2 == 0 ? base : Base.OBJECT) {
            case INT -> new BuiltInReducer(ranks, reduction, layout.packedAs(ElementType.INT_INT));
            case LONG -> new BuiltInReducer(ranks, reduction, layout.packedAs(ElementType.LONG_LONG));
            case DOUBLE -> new BuiltInReducer(ranks, reduction, layout.packedAs(ElementType.DOUBLE_DOUBLE));
            case SHORT, FLOAT -> new BuiltInReducer(ranks, Reduction.of(new Locator(base, least), true), layout);
            default ->
                throw new IllegalArgumentException(
                        "MINLOC and MAXLOC need pairs: MPI.SHORT2, INT2, LONG2, FLOAT2 or DOUBLE2");
        };
    }

    @Override
    public void reduce(Slice mine, @Nullable Slice result, int root) {
        if (result == null) {
            ranks.reduce(view(mine.span(), mine), Span.EMPTY, reduction, root);
        } else {
            ranks.reduce(input(mine, result), output(result), reduction, root);
        }
    }

    @Override
    public void allreduce(Slice mine, Slice result) {
        ranks.allreduce(input(mine, result), output(result), reduction);
    }

    @Override
    public void scan(Slice mine, Slice result) {
        ranks.scan(input(mine, result), output(result), reduction);
    }

    @Override
    public void reduceScatter(Slice mine, Slice result, int[] counts) {
        long unit = pairs == null && mine.type().isRun() ? mine.type().Size() : 1;
        long[] elements = Arrays.stream(counts).mapToLong(count -> count * unit).toArray();
        ranks.reduceScatter(input(mine, result), output(result), elements, reduction);
    }

    private Span input(Slice mine, Slice result) {
        return view(mine.apartFrom(result), mine);
    }

    private Span output(Slice result) {
        return view(result.span(), result);
    }

    private Span view(Span span, Slice items) {
        return pairs == null ? span : span.as(pairs, items.count());
    }

    /** For the two pairs that Tandem has no type for. Ties go to the lower location. */
    private record Locator(Base base, boolean least) implements Reduction.Combiner {
        @Override
        public void combine(MemorySegment left, MemorySegment right, Layout layout, long count) {
            long width = base.bytes(1);
            for (long at = 0; at < count * layout.byteSize(); at += 2 * width) {
                float one = read(left, at);
                float other = read(right, at);
                if (one == other ? read(left, at + width) < read(right, at + width) : (one < other) == least) {
                    MemorySegment.copy(left, at, right, at, 2 * width);
                }
            }
        }

        private float read(MemorySegment values, long at) {
            return base == Base.SHORT ? values.get(JAVA_SHORT, at) : values.get(JAVA_FLOAT, at);
        }
    }
}
