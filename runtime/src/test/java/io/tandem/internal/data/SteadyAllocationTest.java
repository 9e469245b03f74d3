package io.tandem.internal.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tandem.Blocks;
import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.internal.reduce.Reducer;
import io.tandem.internal.reduce.Reductions;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the engine does with a span on every call must not allocate, whether or not the JIT has compiled it yet. */
class SteadyAllocationTest {
    private static final int CALLS = 500;
    private static final int ROUNDS = 4;

    private final MemorySegment wire = Arena.ofAuto().allocate(1024);
    private final Reducer reducer = new Reducer();

    @Test
    void packingAndUnpackingAllocateNothing() {
        Layout irregular = Layout.of(ElementType.INT).indexed(new long[] {1, 2}, new long[] {3, 0});
        for (Span each : List.of(
                Span.of(new double[8]),
                Span.of(new boolean[8]),
                Span.of(new long[16]).strided(8, 1, 2),
                Span.of(new int[16]).as(irregular, 4),
                Span.of(ByteBuffer.allocate(32).asIntBuffer()),
                Spans.ofSegment(Arena.ofAuto().allocate(8), ElementType.BYTE, new Lease(() -> {})))) {
            MemorySpan span = MemorySpan.of(each);
            assertAllocatesNothing(span, () -> {
                span.retain();
                span.pack(1, wire, 0, span.byteSize() - 1);
                span.unpack(1, wire, 0, span.byteSize() - 1);
                span.release();
            });
        }
    }

    @Test
    void reducingAndCopyingAllocateNothing() {
        MemorySpan left = MemorySpan.of(Span.of(new double[16]).strided(8, 1, 2));
        MemorySpan right = MemorySpan.of(Span.of(new double[24]).strided(8, 1, 3));
        for (Reduction reduction : List.of(Reduction.SUM, Reduction.KEEP, Reduction.ofDoubles(Math::hypot, true))) {
            assertAllocatesNothing(reduction, () -> {
                Reductions.check(reduction, right);
                reducer.reduce(reduction, right.layout(), left, 0, right, 0, right, 0, 64);
                reducer.reduce(reduction, right.layout(), left, 8, right, 8, right, 8, 24);
                reducer.copy(left, 0, right, 0, 64);
            });
        }
    }

    @Test
    void checkingKeptBuffersAllocatesNothing() {
        MemorySpan one = MemorySpan.of(Span.of(new int[8]));
        MemorySpan other = MemorySpan.of(Span.of(new int[8]));
        BlockList descending = BlockList.of(Blocks.of(one, new int[] {4, 4}, new int[] {4, 0}));

        assertAllocatesNothing("checks", () -> {
            descending.checkReceivable();
            if (one.overlaps(other) || one.isReadOnly() || one.isConfined() || !one.isAlive()) {
                throw new AssertionError("two plain arrays failed a check");
            }
        });
    }

    /** The JVM links and customises method handles along the way, but an allocation per call shows in every round. */
    private static void assertAllocatesNothing(Object subject, Runnable call) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < CALLS; i++) {
                call.run();
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).as("bytes allocated by %s", subject).isZero();
    }
}
