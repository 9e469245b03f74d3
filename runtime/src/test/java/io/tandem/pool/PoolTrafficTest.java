package io.tandem.pool;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import io.tandem.BufferPool;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.PoolStatistics;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.Window;
import io.tandem.session.Links;
import io.tandem.session.Memory;
import io.tandem.session.OpenJob;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Stderr;
import io.tandem.session.Threads;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The pool as a session's messages use it. */
class PoolTrafficTest {
    private static final byte[] DATA = Samples.bytes(3 * Samples.LARGE / 2);

    /** The sender's report counts what it copied, and the receiver's what that one did. */
    @Test
    void withinAHostAMessageIsCopiedOnceIfEitherBufferIsPooledOrBothAreNative() {
        try (OpenJob job = new OpenJob(Links.SHM.builder(), 2)) {
            for (Memory.Kind from : Memory.Kind.values()) {
                for (Memory.Kind to : Memory.Kind.values()) {
                    boolean pooled = from == Memory.Kind.POOL || to == Memory.Kind.POOL;
                    boolean bothNative = from == Memory.Kind.NATIVE && to == Memory.Kind.NATIVE;
                    try (Memory source = from.holding(job.session(0), DATA);
                            Memory target = to.zeroed(job.session(1), DATA.length)) {
                        long before = bytesCopied(job);
                        job.finish(
                                job.world(0).isend(source.span(), 1, 0),
                                job.world(1).irecv(target.span(), 0, 0));
                        assertThat(target.contents()).isEqualTo(DATA);
                        assertThat((bytesCopied(job) - before) / DATA.length)
                                .as("copies from %s to %s", from, to)
                                .isEqualTo(pooled || bothNative ? 1 : 2);
                    }
                }
            }
            assertThat(job.session(0).pool().statistics().privateBytes()).isZero();
        }
    }

    @OverEveryLink
    void aBufferClosedInFlightIsNotLentAgainUntilItsRequestEnds(Links links) {
        try (OpenJob job = new OpenJob(links.builder().poolLimit(DATA.length), 2)) {
            BufferPool pool = job.session(0).pool();
            Memory source = Memory.Kind.POOL.holding(job.session(0), DATA);
            Request send = job.world(0).isend(source.span(), 1, 0);
            source.close();
            assertThat(pool.tryAcquire(1)).isEmpty();
            assertThatIllegalStateException().isThrownBy(() -> job.world(0).isend(source.span(), 1, 0));

            byte[] received = new byte[DATA.length];
            job.finish(send, job.world(1).irecv(Span.of(received), 0, 0));
            assertThat(received).isEqualTo(DATA);
            assertThat(pool.statistics().lentBuffers()).isZero();
        }
    }

    @OverEveryLink
    void aBufferClosedUnderAReceiveComesBackHoweverThatEnds(Links links) {
        try (OpenJob job = new OpenJob(links.builder(), 2)) {
            BufferPool pool = job.session(1).pool();
            List<Request> receives = new ArrayList<>();
            for (int tag = 0; tag < 4; tag++) {
                try (PoolBuffer buffer = pool.acquire(tag == 0 ? DATA.length : Samples.LARGE)) {
                    receives.add(job.world(1).irecv(buffer.span(ElementType.BYTE), 0, tag));
                }
            }
            assertThat(pool.statistics().lentBuffers()).isEqualTo(4);

            job.finish(
                    job.world(0).isend(Span.of(DATA), 1, 0),
                    job.world(0).isend(Span.of(DATA), 1, 1),
                    receives.get(0),
                    receives.get(1));
            assertFails(Reason.TRUNCATED, receives.get(1)::await);
            assertThat(receives.get(2).cancel()).isTrue();
            assertThat(pool.statistics().lentBuffers()).isEqualTo(1);
            assertFails(Reason.JOB_FAILED, () -> job.session(0).abort(1));
            assertFails(Reason.JOB_FAILED, receives.get(3)::await);
            assertThat(pool.statistics().lentBuffers()).isZero();
        }
    }

    @OverEveryLink
    void aDrainedPoolStallsNoMessage(Links links) {
        links.builder().poolLimit(4096).runLocal(2, session -> {
            try (PoolBuffer _ = session.pool().acquire(4096)) {
                assertFails(Reason.POOL_EXHAUSTED, () -> session.pool().acquire(1))
                        .hasMessageContainingAll("4096", "TANDEM_POOL_LIMIT");
                byte[] data = DATA.clone();
                session.world().sendrecvInPlace(Span.of(data), 1 - session.rank(), 0, 1 - session.rank(), 0);
                session.world().allreduce(Span.of(data), Reduction.BITWISE_AND);
                assertThat(data).isEqualTo(DATA);
            }
        });
    }

    @OverEveryLink
    void anArrayTravelsInAPipelineWhoseStagingDoesNotGrowWithIt(Links links) {
        byte[] data = new byte[64 << 20];
        data[0] = 1;
        byte[] received = new byte[data.length];
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (OpenJob job = new OpenJob(links.under(Policy.CALLER), 2)) {
            long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
            Request receive = job.world(1).irecv(Span.of(received), 0, 0);
            Request send = job.world(0).isend(Span.of(data), 1, 0);
            Threads.until("the start has landed", () -> {
                job.session(0).progress();
                job.session(1).progress();
                return received[0] == 1;
            });
            assertFails(Reason.TIMED_OUT, () -> send.await(Threads.MOMENT));
            assertThat(Samples.bytesSent(job.session(0)))
                    .as("taken from the array while the receiver rests")
                    .isLessThan(data.length / 2);

            job.finish(send, receive);
            assertThat(threads.getCurrentThreadAllocatedBytes() - allocatedBefore)
                    .isLessThan(data.length / 8);
            assertThat(job.session(0).pool().statistics()).isEqualTo(new PoolStatistics(0, 0, 0, 0, 0, 0));
        }
    }

    @OverEveryLink
    void closingTheSessionReportsLeaksAndEndsTheirLoans(Links links) throws Exception {
        AtomicReference<PoolBuffer> leaked = new AtomicReference<>();
        String report = Stderr.during(() -> links.run(
                world -> world.session().pool().acquire(999).close(),
                world -> leaked.set(world.session().pool().acquire(12_345))));
        assertThat(report).hasLineCount(1).contains("rank 1", "1 pool buffer", "12345 bytes", "tandem-rank-1");
        assertThatIllegalStateException().isThrownBy(leaked.get()::segment);
    }

    @Test
    void aPoolWindowStartsZeroedAndHoldsItsMemoryUntilItIsFreed() {
        Links.SHM.run(2, world -> {
            BufferPool pool = world.session().pool();
            Memory.Kind.POOL.holding(world.session(), DATA).close();
            Window allocated = world.allocateWindow(ElementType.BYTE, DATA.length);
            assertThat(Samples.contentsOf(allocated.memory())).isEqualTo(new byte[DATA.length]);
            Window created;
            try (PoolBuffer buffer = pool.acquire(64)) {
                created = world.createWindow(buffer.span(ElementType.LONG));
            }
            assertThat(pool.statistics().lentBuffers()).isEqualTo(2);
            allocated.close();
            created.close();
            assertThat(pool.statistics().lentBuffers()).isZero();
        });
    }

    private static long bytesCopied(OpenJob job) {
        return Samples.bytesSent(job.session(0)) + Samples.bytesReceived(job.session(1));
    }
}
