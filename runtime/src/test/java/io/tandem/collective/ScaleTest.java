package io.tandem.collective;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Blocks;
import io.tandem.ElementType;
import io.tandem.Span;
import io.tandem.session.Links;
import io.tandem.session.Policy;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScaleTest {
    @Tag("long")
    @Test
    void sixtyFourRanksOverTcpFinishEveryCollective() {
        new Setup(Links.TCP, Policy.ASYNC).run(64, world -> {
            Random random = new Random(world.rank());
            EveryCollectiveTest.checkMixed(world, 3, random, _ -> true);
            Cases cases = Cases.of(world, 4_500, 0, false, true);
            cases.all().stream()
                    .filter(one -> one.collective().equals("alltoallv"))
                    .forEach(one -> one.check(world, Form.RUN, Storage.ARRAY, cases));
        });
    }

    /** One block is longer than 2 GiB, and the block after it starts beyond 2 GiB. */
    @Tag("huge")
    @ParameterizedTest
    @EnumSource(names = {"SHM", "TCP"})
    void anAlltoallvCarriesMoreThanTwoGibibytes(Links links) {
        long huge = (1L << 28) + 1001;
        new Setup(links, Policy.ASYNC).run(2, world -> {
            int rank = world.rank();
            long[] sendCounts = rank == 0 ? new long[] {5, huge} : new long[] {5, 5};
            long[] receiveCounts = rank == 1 ? new long[] {huge, 5} : new long[] {5, 5};
            try (Arena arena = Arena.ofShared()) {
                MemorySegment send = arena.allocate(ValueLayout.JAVA_LONG, sendCounts[0] + sendCounts[1]);
                MemorySegment receive = arena.allocate(ValueLayout.JAVA_LONG, receiveCounts[0] + receiveCounts[1]);
                for (long i = 0; i < sendCounts[0] + sendCounts[1]; i++) {
                    send.setAtIndex(ValueLayout.JAVA_LONG, i, 2 * i + rank);
                }

                world.alltoallv(
                        Blocks.of(Span.of(send, ElementType.LONG), sendCounts),
                        Blocks.of(Span.of(receive, ElementType.LONG), receiveCounts));

                for (int peer = 0; peer < 2; peer++) {
                    long start = peer * receiveCounts[0];
                    long first = 2 * 5L * rank + peer;
                    assertThat(LongStream.range(0, receiveCounts[peer])
                                    .filter(i -> receive.getAtIndex(ValueLayout.JAVA_LONG, start + i) != first + 2 * i)
                                    .findFirst())
                            .isEmpty();
                }
            }
        });
    }
}
