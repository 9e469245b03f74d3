package io.tandem.window;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Group;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.ThreadTraffic;
import io.tandem.Window;
import io.tandem.Window.Lock;
import io.tandem.session.Cue;
import io.tandem.session.Links;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Service;
import io.tandem.session.Threads;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a window asks of its target, and what happens when the target is not there. */
class TargetTest {
    @ParameterizedTest
    @MethodSource("io.tandem.progress.WhoMovesDataTest#inTheBackground")
    void withAProgressThreadTheTargetCallsNothing(Links links, Policy policy) {
        Cue done = new Cue();
        long[] memory = new long[2];
        links.under(policy).runLocal(2, session -> {
            Window window = session.world().createWindow(session.rank() == 0 ? Span.EMPTY : Span.of(memory));
            if (session.rank() == 0) {
                window.lock(Lock.EXCLUSIVE, 1);
                window.put(Samples.of(1, 2), Target.at(1, 0)).await();
                window.accumulate(Samples.of(40), Target.at(1, 1), Reduction.SUM)
                        .await();
                assertThat(Windows.read(window, 1, 1)).isEqualTo(42);
                window.unlock(1);
                done.give();
            }
            done.await();
            window.close();
        });
        assertThat(memory).containsExactly(1, 42);
    }

    @ParameterizedTest
    @EnumSource(Policy.class)
    void onOneHostTheOriginsEngineCopiesStraightToAndFromAPoolWindow(Policy policy) {
        byte[] data = Samples.bytes(4 * Samples.LARGE);
        Cue done = new Cue();
        Links.SHM.under(policy).runLocal(2, session -> {
            Window window = session.world().allocateWindow(ElementType.BYTE, data.length);
            window.fence();
            if (session.rank() == 0) {
                byte[] fetched = new byte[data.length];
                window.put(Span.of(data), Target.at(1, 0)).await();
                window.get(Span.of(fetched), Target.at(1, 0)).await();
                assertThat(fetched).isEqualTo(data);
                done.give();
            }
            done.await();
            long moved = Samples.bytesSent(session) + Samples.bytesReceived(session);
            assertThat(moved / 4096).isEqualTo(session.rank() == 0 ? 2L * data.length / 4096 : 0);
            if (policy == Policy.DEDICATED) {
                assertThat(session.traffic())
                        .extracting(ThreadTraffic::threadName)
                        .containsExactly("tandem-dedicated");
            }
            window.close();
        });
    }

    @Test
    void accumulatesAreAtomicWhenOriginsUseDifferentTransports() throws Exception {
        Service.onFreePort().run(List.of(Links.SHM.builder(), Links.SHM.builder(), Links.TCP.builder()), session -> {
            long[] ones = new long[64];
            Arrays.fill(ones, 1);
            Window window = session.world().allocateWindow(ElementType.LONG, ones.length);
            window.fence();
            Threads.inParallel(Thread.ofPlatform(), 2, _ -> {
                for (int i = 0; i < 500; i++) {
                    window.accumulate(Span.of(ones), Target.at(0, 0), Reduction.SUM);
                }
            });
            window.fence();
            assertThat(Windows.valuesOf(window)).containsOnly(session.rank() == 0 ? 3000 : 0);
            window.close();
        });
    }

    @OverEveryLink
    void offsetsCountTheTargetsOwnElementsInTheWindowsOwnRankOrder(Links links) {
        byte[] bytes = new byte[11];
        int[] ints = new int[3];
        links.run(2, world -> {
            Communicator reversed = world.split(0, -world.rank());
            Window window = reversed.createWindow(reversed.rank() == 0 ? Span.of(bytes) : Span.of(ints));
            assertThat(window.group()).isEqualTo(Group.of(1, 0));
            window.post(Group.of(1 - world.rank()));
            window.start(Group.of(1 - world.rank()));
            window.accumulate(Span.of(new int[] {-1}), Target.at(1 - reversed.rank(), 2), Reduction.SUM);
            window.complete();
            window.await();
            window.close();
        });
        assertThat(bytes).containsExactly(0, 0, -1, -1, -1, -1, 0, 0, 0, 0, 0);
        assertThat(ints).containsExactly(0, 0, -1);
    }

    @OverEveryLink
    void aRankThatClosesItsSessionGivesUpItsLocks(Links links) {
        links.run(3, world -> {
            Window window = world.createWindow(Samples.of(0));
            if (world.rank() == 2) {
                window.lock(Lock.EXCLUSIVE, 0);
                window.put(Samples.of(9), Target.at(0, 0));
            }
            world.barrier();
            if (world.rank() == 1) {
                window.lock(Lock.EXCLUSIVE, 0);
                assertThat(Windows.read(window, 0, 0)).isEqualTo(9);
                window.unlock(0);
            }
            if (world.rank() < 2) {
                world.sendrecv(Span.EMPTY, 1 - world.rank(), 0, Span.EMPTY, 1 - world.rank(), 0);
            }
        });
    }

    @OverEveryLink
    void accessesToARankThatHasClosedFailAndHangNothing(Links links) {
        Cue closed = new Cue();
        links.under(Policy.CALLER).runLocal(2, session -> {
            Window window = session.world().allocateWindow(ElementType.LONG, 1);
            window.fence();
            if (session.rank() == 1) {
                session.close();
                closed.give();
                return;
            }
            closed.await();
            assertFails(
                    Reason.PEER_CLOSED,
                    () -> window.put(Samples.of(1), Target.at(1, 0)).await());
            assertFails(Reason.PEER_CLOSED, window::fence);
            assertFails(Reason.PEER_CLOSED, () -> window.lock(Lock.SHARED, 1));
            assertFails(Reason.PEER_CLOSED, window::lockAll);
            assertFails(Reason.PEER_CLOSED, window::close);
            assertThat(session.pool().statistics().lentBuffers()).isZero();
        });
    }
}
