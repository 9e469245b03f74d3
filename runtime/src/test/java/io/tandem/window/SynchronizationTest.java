package io.tandem.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Group;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window.Lock;
import io.tandem.session.Links;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** When accesses may happen, and when they are known to have. */
@ParameterizedClass
@MethodSource("io.tandem.session.Links#withEveryPolicy")
record SynchronizationTest(Links links, Policy policy) {
    @Test
    void postAndStartOrderAccessesRoundARing() {
        Windows.onBothKinds(links.under(policy), 3, 1, (world, window) -> {
            int left = (world.rank() + 2) % 3;
            int right = (world.rank() + 1) % 3;
            for (int round = 1; round <= 6; round++) {
                Samples.of(100L * round).copyTo(window.memory());
                window.post(Group.of(left));
                window.start(Group.of(right));
                window.accumulate(Samples.of(world.rank() + 1), Target.at(right, 0), Reduction.SUM);
                window.complete();
                if (round % 2 == 0) {
                    window.await();
                } else {
                    Threads.until("the origin has completed", window::test);
                }
                assertThat(Windows.valuesOf(window)).containsExactly(100L * round + left + 1);
            }
        });
    }

    @Test
    void anExposureLastsUntilEveryOriginHasCompleted() {
        Windows.onBothKinds(links.under(policy), 3, 3, (world, window) -> {
            if (world.rank() == 0) {
                window.post(Group.of(1, 2));
                world.recv(Span.EMPTY, 1, 0);
                assertThat(window.test()).isFalse();
                world.send(Span.EMPTY, 2, 0);
                window.await();
                assertThat(Windows.valuesOf(window)).containsExactly(0, 1, 2);
                return;
            }
            if (world.rank() == 2) {
                world.recv(Span.EMPTY, 0, 0);
            }
            window.start(Group.of(0));
            window.put(Samples.of(world.rank()), Target.at(0, world.rank()));
            window.complete();
            if (world.rank() == 1) {
                world.send(Span.EMPTY, 0, 0);
            }
        });
    }

    @Test
    void anExclusiveLockKeepsOutWritersAndReaders() {
        int rounds = 15;
        Windows.onBothKinds(links.under(policy), 3, 2, (world, window) -> {
            for (int round = 0; round < rounds; round++) {
                window.lock(Lock.EXCLUSIVE, 0);
                long next = Windows.read(window, 0, 0) + 1;
                window.put(Samples.of(next), Target.at(0, 0));
                window.flush(0);
                window.put(Samples.of(next), Target.at(0, 1));
                window.unlock(0);

                window.lock(Lock.SHARED, 0);
                assertThat(Windows.read(window, 0, 0)).isEqualTo(Windows.read(window, 0, 1));
                window.unlock(0);
            }
            window.fence();
            assertThat(Windows.read(window, 0, 1)).isEqualTo(3L * rounds);
        });
    }

    @Test
    void sharedLocksAreHeldTogetherAndAFlushMakesAPutVisible() {
        int count = 200_000;
        Windows.onBothKinds(links.under(policy), 2, count, (world, window) -> {
            int peer = 1 - world.rank();
            long[] data = new long[count];
            window.lockAll();
            for (int round = 1; round <= 2; round++) {
                Arrays.fill(data, round);
                Request put = window.put(Span.of(data), Target.at(peer, 0));
                if (round == 1) {
                    window.flush(peer);
                } else {
                    window.flushAll();
                }
                assertThat(put.isDone()).isTrue();
                world.barrier();
                window.sync();
                assertThat(Windows.valuesOf(window)).isEqualTo(data);
                world.barrier();
            }
            window.unlockAll();
        });
    }

    @Test
    void aTargetThatPollsWithSyncSeesAnUpdate() {
        Windows.onBothKinds(links.under(policy), 2, 1, (world, window) -> {
            window.lock(Lock.SHARED, 0);
            if (world.rank() == 1) {
                window.accumulate(Samples.of(1), Target.at(0, 0), Reduction.REPLACE);
            } else {
                Threads.until("the flag is set", () -> {
                    window.sync();
                    return Windows.valuesOf(window)[0] == 1;
                });
            }
            window.unlock(0);
        });
    }
}
