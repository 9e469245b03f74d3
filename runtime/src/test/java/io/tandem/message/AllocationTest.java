package io.tandem.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.SessionBuilder;
import io.tandem.Span;
import io.tandem.Transport;
import io.tandem.session.Links;
import io.tandem.session.Memory;
import io.tandem.session.Policy;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocking calls that repeat make no garbage, on the caller's thread or on any other that moves the data. */
class AllocationTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int CALLS = 20;
    private static final int MOST_BATCHES = 200;

    @ParameterizedTest
    @CsvSource({"IN_PROCESS,CALLER", "SHM,CALLER", "SHM,ASYNC", "TCP,CALLER"})
    void steadyCallsOnArraysAllocateNothing(Links links, Policy policy) {
        assertSteady(links.under(policy), Memory.Kind.ARRAY, 0);
    }

    @ParameterizedTest
    @CsvSource({"IN_PROCESS,CALLER", "SHM,CALLER", "SHM,ASYNC"})
    void steadyCallsOnPoolBuffersAllocateNothing(Links links, Policy policy) {
        assertSteady(links.under(policy), Memory.Kind.POOL, 0);
    }

    /**
     * The JDK makes 80 bytes to hold the arenas open during a gathering write, and an allreduce has two of those. Over UCX
     * each has an RDMA copy instead, which takes a few small objects.
     */
    @Test
    void betweenHostsPoolBuffersAllocateLittle() {
        assertSteady(
                Links.TCP.under(Policy.CALLER), Memory.Kind.POOL, Links.betweenHosts() == Transport.UCX ? 2000 : 200);
    }

    private static void assertSteady(SessionBuilder builder, Memory.Kind kind, int bytesPerCall) {
        builder.runLocal(2, session -> {
            Communicator world = session.world();
            int peer = 1 - world.rank();
            for (int size : new int[] {8, 200_000}) {
                try (Memory outgoing = kind.zeroed(session, size);
                        Memory incoming = kind.zeroed(session, size)) {
                    Span out = outgoing.span();
                    Span in = incoming.span();
                    assertSettles(world, bytesPerCall, "send, ssend and recv of " + size, () -> {
                        if (world.rank() == 0) {
                            world.send(out, peer, 0);
                            world.recv(in, ANY_SOURCE, ANY_TAG);
                        } else {
                            world.recv(in, peer, 0);
                            world.ssend(out, peer, 0);
                        }
                    });
                    assertSettles(
                            world,
                            bytesPerCall,
                            "sendrecv of " + size,
                            () -> world.sendrecv(out, peer, 0, in, peer, 0));
                    assertSettles(
                            world,
                            bytesPerCall,
                            "allreduce of " + size,
                            () -> world.allreduce(out, in, Reduction.BITWISE_OR));
                    assertSettles(world, bytesPerCall, "broadcast of " + size + " and barrier", () -> {
                        world.broadcast(out, 0);
                        world.barrier();
                    });
                }
            }
        });
    }

    /** Queues grow at first, and a thread that falls asleep allocates, so one clean batch will do. */
    private static void assertSettles(Communicator world, int bytesPerCall, String what, Runnable call) {
        long[] bytes = {Long.MAX_VALUE};
        for (int batch = 0; batch < MOST_BATCHES && bytes[0] > (long) CALLS * bytesPerCall; batch++) {
            Set<Long> threads = new HashSet<>(Set.of(Thread.currentThread().threadId()));
            world.session().traffic().forEach(mover -> threads.add(mover.threadId()));
            long[] ids = threads.stream().mapToLong(Long::longValue).toArray();
            long[] before = new long[ids.length];
            for (int i = 0; i < ids.length; i++) {
                before[i] = THREADS.getThreadAllocatedBytes(ids[i]);
            }
            for (int i = 0; i < CALLS; i++) {
                call.run();
            }
            bytes[0] = 0;
            for (int i = 0; i < ids.length; i++) {
                bytes[0] += THREADS.getThreadAllocatedBytes(ids[i]) - before[i];
            }
            world.allreduce(Span.of(bytes), Reduction.MAX);
        }
        assertThat(bytes[0])
                .as("bytes allocated by %d of %s", CALLS, what)
                .isLessThanOrEqualTo((long) CALLS * bytesPerCall);
    }
}
