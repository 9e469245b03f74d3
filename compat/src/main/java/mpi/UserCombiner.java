package mpi;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Hands Tandem's packed operands to a {@link UserFunction}, which expects them laid out as its datatype says. */
record UserCombiner(UserFunction function, Datatype type) implements Reduction.Combiner {
    @Override
    public void combine(MemorySegment left, MemorySegment rightAndResult, Layout layout, long count) {
        try {
            synchronized (type) {
                if (type.base != BaseType.BOOLEAN && isPacked(layout)) {
                    function.call(bufferOf(left), bufferOf(rightAndResult), (int) count, type.usable());
                } else {
                    combineSpread(left, rightAndResult, layout, (int) count);
                }
            }
        } catch (MPIException | RuntimeException e) {
            throw new Fault(MPI.ERR_OP, e);
        }
    }

    private void combineSpread(MemorySegment left, MemorySegment rightAndResult, Layout layout, int count)
            throws MPIException {
        long lastReach = Math.max(layout.extent(), layout.trueLowerBound() + layout.trueExtent());
        int bytes = Math.toIntExact((count - 1) * layout.extent() + lastReach);
        boolean booleans = type.base == BaseType.BOOLEAN;
        Object in = booleans ? new boolean[bytes] : newBuffer(bytes);
        Object inOut = booleans ? new boolean[bytes] : newBuffer(bytes);
        Span result = Buffers.whole(inOut, false).as(layout, count);
        Span.of(left).copyTo(Buffers.whole(in, false).as(layout, count));
        Span.of(rightAndResult).copyTo(result);
        if (booleans) {
            function.call(in, inOut, count, type.usable());
        } else {
            function.call((ByteBuffer) in, (ByteBuffer) inOut, count, type.usable());
        }
        result.copyTo(Span.of(rightAndResult));
    }

    /** Equal size and extent would not show it, since a derived type may list its values out of order. */
    @SuppressWarnings("ReferenceEquality") // Basic layouts are shared.
    private boolean isPacked(Layout layout) {
        ElementType element = type.element;
        return element != null && layout == Layout.of(element);
    }

    private static ByteBuffer bufferOf(MemorySegment segment) {
        return segment.asByteBuffer().order(ByteOrder.nativeOrder());
    }

    private static ByteBuffer newBuffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
    }
}
