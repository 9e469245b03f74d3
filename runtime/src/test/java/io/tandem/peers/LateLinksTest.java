package io.tandem.peers;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PointToPoint;
import io.tandem.RankBody;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.internal.session.LocalRun;
import io.tandem.internal.session.Settings;
import io.tandem.session.Cue;
import io.tandem.session.Links;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Twelve ranks over TCP that link as a large job does. Those that are 3, 5 or 6 apart have no link at first. */
class LateLinksTest {
    private static final int SIZE = 12;

    private static void run(RankBody body) {
        LocalRun.run(SIZE, Settings.of(Map.of("TANDEM_LINK_ALL_UP_TO", "4"), Links.betweenHosts(), null), body);
    }

    @Test
    void ranksThatCallEachOtherAtOnceGetOneLinkThatKeepsOrder() {
        run(session -> {
            Communicator world = session.world();
            int opposite = (world.rank() + SIZE / 2) % SIZE;
            world.barrier();
            Request[] sends = IntStream.range(0, 20)
                    .mapToObj(i -> world.isend(Span.of(new int[i % 5 == 0 ? 50_000 + i : i]), opposite, 0))
                    .toArray(Request[]::new);
            for (int i = 0; i < 20; i++) {
                assertThat(world.recv(Span.of(new int[60_000]), opposite, 0).count(ElementType.INT))
                        .isEqualTo(i % 5 == 0 ? 50_000 + i : i);
            }
            Request.awaitAll(sends);
            session.connectAll();
            int[] ranks = new int[SIZE];
            world.allgather(Span.of(new int[] {world.rank()}), Span.of(ranks));
            assertThat(ranks).isEqualTo(IntStream.range(0, SIZE).toArray());
        });
    }

    @Test
    void aSendJustBeforeCloseArrivesAndAClosedRankIsFoundOutWithoutALink() {
        Cue closed = new Cue();
        run(session -> {
            if (session.rank() == 0) {
                session.world().isend(Span.of(new int[] {7}), 3, 0);
                session.close();
                closed.give();
            } else if (session.rank() == 3) {
                closed.await();
                int[] value = new int[1];
                session.world().recv(Span.of(value), 0, 0);
                assertThat(value[0]).isEqualTo(7);
            } else if (session.rank() == 5) {
                closed.await();
                assertFails(Reason.PEER_CLOSED, () -> session.world().recv(Span.EMPTY, 0, 0));
                assertFails(Reason.PEER_CLOSED, () -> session.world().recv(Span.EMPTY, PointToPoint.ANY_SOURCE, 0));
            }
        });
    }
}
