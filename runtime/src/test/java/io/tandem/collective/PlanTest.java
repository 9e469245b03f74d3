package io.tandem.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Exchange;
import io.tandem.Plan;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.session.Links;
import io.tandem.session.Policy;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlanTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int STARTS = 100;
    private static final int MOST_BATCHES = 100;

    /** It polls, and leaves out TCP, because the selector and Netty's write queue allocate on their own account. */
    @ParameterizedTest
    @EnumSource(names = {"IN_PROCESS", "SHM"})
    void startingOneAgainAllocatesNothing(Links links) {
        new Setup(links, Policy.CALLER).run(2, world -> {
            assertSettlesAtNoAllocation(world, "barrier", world.plan().barrier());
            for (int count : new int[] {4, 20_000}) {
                Span send = Span.of(new double[count]);
                Span receive = Span.of(new double[count]);
                assertSettlesAtNoAllocation(
                        world, "allreduce of " + count, world.plan().allreduce(send, receive, Reduction.SUM));
                assertSettlesAtNoAllocation(
                        world,
                        "ialltoallv of " + count,
                        world.plan().ialltoallv(Blocks.even(send, 2), Blocks.even(receive, 2)));
            }
        });
    }

    @Test
    void eachStartReadsTheBuffersAnewAndReturnsTheSameRequest() {
        Setup.PLAIN.run(3, world -> {
            long[] value = {1};
            Plan<Request> triple = world.plan().allreduce(Span.of(value), Reduction.SUM);
            Request first = triple.start();
            first.await();
            for (int i = 0; i < 4; i++) {
                assertThat(triple.start()).isSameAs(first);
                first.await();
            }
            assertThat(value).containsExactly(243);
        });
    }

    @Test
    void ranksMayMakePlansInAnyOrderAndLeaveSomeUnused() {
        Setup.PLAIN.run(2, world -> {
            long[] sum = {world.rank() + 1};
            if (world.rank() == 0) {
                var _ = world.plan().barrier();
            }
            world.plan().allreduce(Span.of(sum), Reduction.SUM).run();
            assertThat(sum).containsExactly(3);
        });
    }

    @Test
    void oneThatIsUnderWayCannotBeStartedAgain() {
        CountDownLatch refused = new CountDownLatch(1);
        Setup.PLAIN.run(2, world -> {
            Plan<Request> barrier = world.plan().barrier();
            if (world.rank() == 0) {
                Request request = barrier.start();
                try {
                    assertThatIllegalStateException().isThrownBy(barrier::start);
                } finally {
                    refused.countDown();
                }
                request.await();
            } else {
                refused.await();
                barrier.run();
            }
            barrier.run();
        });
    }

    /**
     * Queues grow and the JIT removes short-lived views at first, so this looks for one batch of starts in which neither
     * rank allocates a byte.
     */
    private static void assertSettlesAtNoAllocation(Communicator world, String what, Plan<?> plan) {
        long[] bytes = {Long.MAX_VALUE};
        for (int batch = 0; batch < MOST_BATCHES && bytes[0] > 0; batch++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < STARTS; i++) {
                finish(plan.start());
            }
            bytes[0] = THREADS.getCurrentThreadAllocatedBytes() - before;
            world.allreduce(Span.of(bytes), Reduction.MAX);
        }
        assertThat(bytes[0])
                .as("bytes allocated by %d starts of %s", STARTS, what)
                .isZero();
    }

    @SuppressWarnings("ThreadPriorityCheck") // The peer may need this core.
    private static void finish(Request request) {
        while (!request.test()) {
            Thread.yield();
        }
        if (request instanceof Exchange exchange) {
            while (exchange.nextArrival() != Exchange.NO_MORE) {}
        }
    }
}
