package io.tandem.collective;

import static io.tandem.collective.MismatchTest.assertMismatch;
import static io.tandem.collective.MismatchTest.assertStillWorks;

import io.tandem.Communicator;
import io.tandem.ProgressPolicy;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.Transport;
import io.tandem.internal.session.Settings;
import io.tandem.internal.session.VirtualRanks;
import io.tandem.transport.internal.ring.InProcessNetwork;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Collectives whose ranks are told that they are on several hosts. Each letter is one rank's host. */
class SeveralHostsTest {
    @ParameterizedTest
    @ValueSource(strings = {"aaabb", "abacab", "abc"})
    void everyCollectiveWorksInEveryFormAndMemory(String hosts) {
        run(hosts, world -> {
            Random random = new Random(world.rank());
            for (int count : new int[] {0, 3, 9_001}) {
                EveryCollectiveTest.checkMixed(world, count, random, _ -> true);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"aaabb", "abacab"})
    void aRankThatDiffersFailsTheCallForAllWhoNeedItsData(String hosts) {
        run(hosts, world -> {
            int size = world.size();
            for (int odd : new int[] {0, size - 1}) {
                boolean differs = world.rank() == odd;
                for (int count : new int[] {2, 20_000}) {
                    Span vector = Span.of(new long[differs ? count + 1 : count]);
                    assertMismatch(() -> world.allreduce(vector, Reduction.SUM));
                    Span part = differs ? Span.of(new double[count]) : Span.of(new long[count]);
                    Span all = differs ? Span.of(new double[size * count]) : Span.of(new long[size * count]);
                    assertMismatch(() -> world.allgather(part, all));
                    assertMismatch(() -> world.alltoall(Span.IN_PLACE, all));
                    assertStillWorks(world);
                }
            }
        });
    }

    private static void run(String hosts, Consumer<Communicator> body) {
        VirtualRanks.run(
                InProcessNetwork.connect(hosts.length()),
                hosts::charAt,
                Settings.of(Map.of(), Transport.AUTO, ProgressPolicy.caller()),
                Duration.ofSeconds(50),
                session -> body.accept(session.world()));
    }
}
