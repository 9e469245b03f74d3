package io.tandem.simulation;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Ten times as many of something cost about ten times as much. The ranks run on the simulated network, where nobody
 * spins, so allocation is a count of work. Only processor time shows a search through a list; it has a loose
 * bound, between the tenfold of a lookup and the hundredfold of a search.
 */
@Tag("long")
class GrowthTest {
    private static final int USUAL_REQUESTS = 10_000;
    private static final int USUAL_COMMUNICATORS = 2_000;
    private static final int USUAL_WINDOWS = 1_000;
    private static final int FACTOR = 10;
    private static final int REPEATS = 3;

    private record Cost(long allocatedBytes, long processorNs) {}

    @Test
    void receivesMatchedInTheReverseOfTheirOrder() {
        assertLinear(USUAL_REQUESTS, (world, count) -> {
            List<Request> receives = IntStream.range(0, count)
                    .mapToObj(tag -> world.irecv(Span.EMPTY, tag % 2 == 0 ? ANY_SOURCE : peer(world), tag))
                    .toList();
            world.barrier();
            for (int tag = count - 1; tag >= 0; tag--) {
                world.send(Span.EMPTY, peer(world), tag);
            }
            Request.awaitAll(receives);
        });
    }

    @Test
    void earlyMessagesWithAsManyTags() {
        assertLinear(USUAL_REQUESTS, (world, count) -> {
            List<Request> sends = IntStream.range(0, count)
                    .mapToObj(tag -> world.issend(Span.EMPTY, peer(world), tag))
                    .toList();
            world.barrier();
            for (int tag = count - 1; tag >= count / 2; tag--) {
                assertThat(world.recv(Span.EMPTY, ANY_SOURCE, tag).tag()).isEqualTo(tag);
            }
            for (int tag = 0; tag < count / 2; tag++) {
                assertThat(world.recv(Span.EMPTY, peer(world), ANY_TAG).tag()).isEqualTo(tag);
            }
            Request.awaitAll(sends);
        });
    }

    @Test
    void receivesCancelledNewestFirst() {
        assertLinear(USUAL_REQUESTS, (world, count) -> {
            List<Request> receives = IntStream.range(0, count)
                    .mapToObj(_ -> world.irecv(Span.EMPTY, world.rank(), 0))
                    .toList();
            assertThat(receives.reversed()).allMatch(Request::cancel);
        });
    }

    @Test
    void collectivesUnderWayAtOnce() {
        assertLinear(USUAL_REQUESTS / 5, (world, count) -> {
            long[] ones = LongStream.generate(() -> 1).limit(count).toArray();
            Request.awaitAll(IntStream.range(0, count)
                    .mapToObj(i -> world.start().allreduce(Span.of(ones, i, 1), Reduction.SUM))
                    .toList());
            assertThat(LongStream.of(ones).sum()).isEqualTo(2L * count);
        });
    }

    @Test
    void accessesInOneEpoch() {
        assertLinear(USUAL_REQUESTS, (world, count) -> {
            long[] counter = new long[1];
            try (Window window = world.createWindow(Span.of(counter))) {
                window.fence();
                for (int i = 0; i < count; i++) {
                    window.accumulate(Span.of(new long[] {1}), Target.at(peer(world), 0), Reduction.SUM);
                }
            }
            assertThat(counter).containsExactly(count);
        });
    }

    @Test
    void communicatorsOpenAtOnce() {
        assertLinear(USUAL_COMMUNICATORS, (world, count) -> {
            List<Communicator> all =
                    IntStream.range(0, count).mapToObj(_ -> world.duplicate()).toList();
            all.forEach(Communicator::barrier);
            all.forEach(Communicator::close);
        });
    }

    @Test
    void communicatorsClosedWithAReceivePending() {
        assertLinear(USUAL_COMMUNICATORS, (world, count) -> {
            List<Request> receives = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                try (Communicator communicator = world.duplicate()) {
                    receives.add(communicator.irecv(Span.EMPTY, world.rank(), 0));
                }
            }
            assertThat(receives).allMatch(Request::cancel);
        });
    }

    @Test
    void windowsOpenAtOnce() {
        assertLinear(USUAL_WINDOWS, (world, count) -> {
            long[] memory = new long[count];
            List<Window> all = IntStream.range(0, count)
                    .mapToObj(i -> world.createWindow(Span.of(memory, i, 1)))
                    .toList();
            for (Window window : all) {
                window.lock(Window.Lock.EXCLUSIVE, peer(world));
                window.put(Span.of(new long[] {1}), Target.at(peer(world), 0));
                window.unlock(peer(world));
            }
            all.forEach(Window::close);
            assertThat(LongStream.of(memory).sum()).isEqualTo(count);
        });
    }

    private static int peer(Communicator world) {
        return 1 - world.rank();
    }

    private static void assertLinear(int usual, ObjIntConsumer<Communicator> program) {
        Cost large = leastCost(FACTOR * usual, program);
        Cost small = leastCost(usual, program);
        System.out.println(usual + ": " + small + ", ten times as many: " + large);

        assertThat(large.allocatedBytes()).as("allocation").isLessThan(small.allocatedBytes() * FACTOR * 2);
        assertThat(large.processorNs()).as("processor time").isLessThan(small.processorNs() * FACTOR * 5);
    }

    private static Cost leastCost(int count, ObjIntConsumer<Communicator> program) {
        return IntStream.range(0, REPEATS)
                .mapToObj(_ -> cost(count, program))
                .min(Comparator.comparingLong(Cost::processorNs))
                .orElseThrow();
    }

    private static Cost cost(int count, ObjIntConsumer<Communicator> program) {
        Cluster cluster = new Cluster(2, Conditions.CALM, new Dice(0));
        long allocatedBefore = Usage.allocatedBytes();
        long beforeNs = Usage.processorNs();
        cluster.run(Map.of(), session -> program.accept(session.world(), count));
        return new Cost(Usage.allocatedBytes() - allocatedBefore, Usage.processorNs() - beforeNs);
    }
}
