package io.tandem.peers;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.Port;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.session.Cue;
import io.tandem.session.Links;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A rank dies here by throwing. The simulation has ranks die at worse moments, and the launcher's tests kill them. */
class SurvivalTest {
    /** Runs the ranks, of which one dies after its last words. */
    private static void withDeath(Links links, int ranks, int victim, Links.Body lastWords, Links.Body survivor) {
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        assertThatThrownBy(() -> links.builder()
                        .networkInterface("127.0.0.1")
                        .survive(true)
                        .runLocal(ranks, session -> {
                            if (session.rank() == victim) {
                                lastWords.run(session.world());
                                throw new ArithmeticException("as planned");
                            }
                            try {
                                survivor.run(session.world());
                            } catch (RuntimeException | AssertionError e) {
                                failures.add(e);
                                throw e;
                            }
                        }))
                .satisfies(_ -> assertThat(failures).isEmpty())
                .hasMessage("as planned");
    }

    @ParameterizedTest
    @EnumSource
    void whatNeedsTheDeadRankFailsAndTheRestGoesOn(Links links) {
        withDeath(links, 3, 0, world -> world.agree(true), world -> {
            world.agree(true);
            assertFails(Reason.PEER_FAILED, () -> world.recv(Span.EMPTY, 0, 0))
                    .hasMessageContaining("rank 0 has failed");
            assertFails(Reason.PEER_FAILED, () -> world.send(Span.EMPTY, 0, 0));
            assertFails(Reason.PEER_FAILED, () -> world.iprobe(0, 0));
            assertFails(Reason.PEER_FAILED, world::barrier);
            assertThat(world.failedRanks()).containsExactly(0);
            assertThat(world.session().linkTo(0)).isEqualTo("none any more");
            world.sendrecvInPlace(Span.of(new byte[1 << 20]), 3 - world.rank(), 0, 3 - world.rank(), 0);

            assertThat(world.agree(world.rank() == 1)).isFalse();
            Communicator shrunk = world.shrink();
            int[] sum = {world.rank()};
            shrunk.allreduce(Span.of(sum), Reduction.SUM);
            assertThat(List.of(shrunk.rank(), sum[0])).containsExactly(world.rank() - 1, 3);
        });
    }

    @Test
    void aWildcardFailsUntilTheDeathIsReportedAndItsRequestStaysPending() {
        withDeath(Links.IN_PROCESS, 3, 2, world -> world.recv(Span.EMPTY, 0, 0), world -> {
            if (world.rank() == 1) {
                world.recv(Span.EMPTY, 0, 0);
                world.send(Span.of(new int[] {7}), 0, 0);
                return;
            }
            int[] value = new int[1];
            Request pending = world.irecv(Span.of(value), ANY_SOURCE, 0);
            world.send(Span.EMPTY, 2, 0);

            assertThat(Request.awaitAny(pending)).isZero();
            assertFails(Reason.PEER_FAILED, pending::await).hasMessageContaining("failedRanks");
            assertFails(Reason.PEER_FAILED, () -> world.recv(Span.EMPTY, ANY_SOURCE, 1));
            assertFails(Reason.PEER_FAILED, () -> world.probe(ANY_SOURCE, 1));
            assertThat(pending.isDone()).isFalse();

            assertThat(world.failedRanks()).containsExactly(2);
            assertThat(pending.test()).isFalse();
            world.send(Span.EMPTY, 1, 0);
            assertThat(List.of(pending.await().source(), value[0])).containsExactly(1, 7);
        });
    }

    @Test
    void aCollectiveWithADeadMemberFailsThoughTheRankThatItWaitsForNeverCalls() {
        Cue failed = new Cue();
        withDeath(Links.IN_PROCESS, 3, 2, world -> world.agree(true), world -> {
            world.agree(true);
            if (world.rank() == 0) {
                failed.await();
            } else {
                assertFails(Reason.PEER_FAILED, world::barrier);
                failed.give();
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void aDeadRanksLockIsFreed(Links links) {
        withDeath(
                links,
                3,
                2,
                world -> {
                    world.createWindow(Span.of(new int[1])).lock(Window.Lock.EXCLUSIVE, 0);
                    world.agree(true);
                },
                world -> {
                    int[] counter = {0};
                    try (Window window = world.createWindow(Span.of(counter))) {
                        world.agree(true);
                        window.lock(Window.Lock.EXCLUSIVE, 0);
                        window.accumulate(Span.of(new int[] {1}), Target.at(0, 0), Reduction.SUM);
                        window.unlock(0);
                        assertFails(Reason.PEER_FAILED, () -> window.lock(Window.Lock.SHARED, 2));
                    }
                    assertThat(counter[0]).isEqualTo(world.rank() == 0 ? 2 : 0);
                });
    }

    @ParameterizedTest
    @EnumSource
    void aRevocationEndsEveryWaitOnItsCommunicatorAndNoOther(Links links) {
        links.run(5, world -> {
            Communicator copy = world.duplicate();
            world.barrier();
            switch (world.rank()) {
                case 0 -> copy.revoke();
                case 1 -> assertFails(Reason.REVOKED, () -> copy.recv(Span.EMPTY, ANY_SOURCE, 0));
                case 2 -> assertFails(Reason.REVOKED, () -> copy.ssend(Span.EMPTY, 0, 0));
                case 3 -> assertFails(Reason.REVOKED, () -> copy.probe(0, 0));
                default -> assertFails(Reason.REVOKED, copy::barrier);
            }
            assertFails(Reason.REVOKED, copy.isend(Span.EMPTY, (world.rank() + 1) % 5, 0)::await);
            world.barrier();
            assertThat(copy.agree(true)).isTrue();
            Communicator shrunk = copy.shrink();
            shrunk.barrier();
            assertThat(shrunk.group()).isEqualTo(world.group());
        });
    }

    @Test
    void agreeDoesNotMeetShrink() {
        Links.IN_PROCESS.run(
                world -> assertFails(Reason.MISMATCH, () -> world.agree(false)),
                world -> assertFails(Reason.MISMATCH, world::shrink));
    }

    @Test
    void aRootThatAcceptsHearsOfADeath() {
        withDeath(Links.TCP, 2, 1, world -> world.agree(true), world -> {
            world.agree(true);
            try (Port port = world.session().openPort()) {
                assertFails(Reason.PEER_FAILED, () -> world.accept(port, 0));
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void anAbortEndsEvenAJobThatSurvives(Links links) {
        assertFails(
                Reason.JOB_FAILED,
                () -> links.builder().survive(true).runLocal(2, session -> {
                    if (session.rank() == 0) {
                        session.abort(3);
                    }
                    assertFails(Reason.JOB_FAILED, () -> session.self().recv(Span.EMPTY, 0, 0))
                            .hasMessageContaining("aborted");
                }));
    }
}
