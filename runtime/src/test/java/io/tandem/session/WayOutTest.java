package io.tandem.session;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.Window;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No call on a rank's way out hides its exception, and a thread's trouble stays its own. */
class WayOutTest {
    private final RuntimeException cause = new ArithmeticException("the real cause");

    @Test
    void aWindowAsAResource() {
        assertCauseIsSeen(world -> {
            try (Window _ = world.allocateWindow(ElementType.INT, 4)) {
                failOrWait(world);
            }
        });
    }

    @Test
    void aLockedWindowThatIsClosedInFinally() {
        assertCauseIsSeen(world -> {
            Window window = world.allocateWindow(ElementType.INT, 4);
            try {
                window.lockAll();
                failOrWait(world);
                window.unlockAll();
            } finally {
                window.close();
            }
        });
    }

    @Test
    void aFenceInFinally() {
        assertCauseIsSeen(world -> {
            Window window = world.allocateWindow(ElementType.INT, 4);
            try {
                failOrWait(world);
            } finally {
                window.fence();
            }
        });
    }

    @Test
    void aBarrierInFinallyThatMeetsAnotherCollective() {
        assertCauseIsSeen(world -> {
            try {
                if (world.rank() == 1) {
                    throw cause;
                }
                world.allreduce(Span.of(new int[1]), Reduction.SUM);
            } finally {
                world.barrier();
            }
        });
    }

    @Test
    void aSessionWithASendThatNobodyTakes() {
        assertCauseIsSeen(world -> {
            if (world.rank() == 0) {
                world.recv(Span.EMPTY, 0, 0);
            }
            try (Session session = world.session()) {
                Request _ = session.world().issend(Span.EMPTY, 0, 1);
                throw cause;
            }
        });
    }

    @Test
    void aBarrierInFinallyStillWaitsForARankThatIsOnlySlow() {
        CompletableFuture<Void> passed = new CompletableFuture<>();
        Links.IN_PROCESS.run(
                world -> CompletableFuture.runAsync(
                                () -> {
                                    try {
                                        throw cause;
                                    } finally {
                                        world.barrier();
                                    }
                                },
                                Runnable::run)
                        .exceptionally(_ -> {
                            passed.complete(null);
                            return null;
                        })
                        .join(),
                world -> {
                    assertFails(Reason.TIMED_OUT, () -> world.probe(0, 0, Duration.ofMillis(1500)));
                    assertThat(passed).isNotDone();
                    world.barrier();
                });
    }

    @Test
    void aBarrierInFinallyUnderAHandlerThatCarriesOn() {
        CompletableFuture<Throwable> caught = new CompletableFuture<>();
        assertFails(
                Reason.PEER_CLOSED,
                () -> Links.IN_PROCESS.run(3, world -> {
                    try {
                        try {
                            failOrWait(world);
                        } finally {
                            world.barrier();
                        }
                    } catch (ArithmeticException e) {
                        caught.complete(e);
                    }
                }));
        assertThat(caught).isCompletedWithValue(cause);
    }

    @ParameterizedTest
    @EnumSource(Policy.class)
    void aCaughtStackOverflowLeavesTheSessionSound(Policy policy) {
        Links.IN_PROCESS.under(policy).runLocal(1, session -> {
            // The later rounds meet compiled code.
            for (int round = 0; round < 5; round++) {
                assertThatThrownBy(() -> callOnTheWayDown(session.world())).isInstanceOf(StackOverflowError.class);
                callOnTheWayUp(session.world());
            }
            long[] sum = {1};
            session.world().allreduce(Span.of(sum), Reduction.SUM);
            assertThat(sum).containsExactly(1);
        });
    }

    private static void callOnTheWayDown(Communicator world) {
        world.barrier();
        if (world.size() > 0) {
            callOnTheWayDown(world);
        }
    }

    /** Tries a call at each depth from the very end of the stack, until one has room. */
    private static void callOnTheWayUp(Communicator world) {
        try {
            if (world.size() > 0) {
                callOnTheWayUp(world);
            }
        } catch (StackOverflowError _) {
            world.barrier();
        }
    }

    private void failOrWait(Communicator world) {
        if (world.rank() == 1) {
            throw cause;
        }
        world.recv(Span.of(new int[1]), 1, 0);
    }

    private void assertCauseIsSeen(Links.Body body) {
        assertThatThrownBy(() -> Links.IN_PROCESS.run(2, body)).isSameAs(cause);
    }
}
