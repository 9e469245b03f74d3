package io.tandem.collective;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConcurrencyTest {
    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void hundredsOfCollectivesMayBeOutstandingAndAwaitedInAnyOrder(Setup setup) {
        setup.run(3, world -> {
            List<Runnable> checks = new ArrayList<>();
            for (int round = 0; round < 40; round++) {
                int count = round % 10 == 3 ? 9_000 : round;
                for (Case one :
                        Cases.of(world, count, round % 3, round % 2 == 0, true).all()) {
                    long[] receive = one.receive().clone();
                    Request request = (Request) one.call().make(world.start(), Span.of(one.send()), Span.of(receive));
                    checks.add(() -> {
                        request.await();
                        assertThat(Arrays.copyOf(receive, one.expected().length))
                                .as(one.collective())
                                .isEqualTo(one.expected());
                    });
                }
            }
            (world.rank() == 1 ? checks : checks.reversed()).forEach(Runnable::run);
        });
    }

    @Test
    void ranksMayStartCollectivesOfDifferentCommunicatorsInDifferentOrders() {
        Setup.PLAIN.run(2, world -> {
            List<Communicator> copies = List.of(world.duplicate(), world.duplicate());
            long[][] sums = {{1}, {10}};
            List<Request> requests = Stream.of(world.rank(), 1 - world.rank())
                    .map(i -> copies.get(i).start().allreduce(Span.of(sums[i]), Reduction.SUM))
                    .toList();
            Request.awaitAll(requests);
            assertThat(sums).isDeepEqualTo(new long[][] {{2}, {20}});
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void threadsMayUseAndMakeDifferentCommunicatorsTogether(Setup setup) {
        setup.run(3, world -> {
            List<Callable<int[]>> tasks = new ArrayList<>();
            for (int thread = 0; thread < 3; thread++) {
                Communicator own = world.duplicate();
                int tag = thread;
                tasks.add(() -> {
                    try (Communicator reversed = own.split(0, -own.rank());
                            Communicator created =
                                    world.create(world.group(), tag).orElseThrow()) {
                        EveryCollectiveTest.checkMixed(reversed, tag + 1, new Random(tag), _ -> true);
                        int[] tags = new int[3];
                        created.allgather(Span.of(new int[] {tag}), Span.of(tags));
                        assertThat(tags).containsOnly(tag);
                        return CommunicatorTest.worldRanks(reversed);
                    }
                });
            }
            try (ExecutorService threads = Executors.newCachedThreadPool()) {
                for (Future<int[]> result : threads.invokeAll(tasks)) {
                    assertThat(result.get()).containsExactly(2, 1, 0);
                }
            }
        });
    }
}
