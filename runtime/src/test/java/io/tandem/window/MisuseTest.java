package io.tandem.window;

import static io.tandem.PointToPoint.NULL_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import io.tandem.ElementType;
import io.tandem.Group;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.Window.Lock;
import io.tandem.session.Samples;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A wrong access or synchronisation fails at the origin and changes nothing. */
class MisuseTest {
    private static final Target FIRST = Target.at(0, 0);

    private final Session session = Tandem.open();
    private final long[] memory = new long[10];
    private final Window window = session.world().createWindow(Span.of(memory));

    @AfterEach
    void theMemoryIsUnchanged() {
        session.close();
        assertThat(memory).containsOnly(0);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 10, 11, 1L << 61, Long.MAX_VALUE, Long.MIN_VALUE})
    void anOffsetOutOfBoundsIsNamed(long offset) {
        window.fence();
        assertThat(accesses(Target.at(0, offset)))
                .allSatisfy(access -> assertThatIndexOutOfBoundsException()
                        .isThrownBy(access)
                        .withMessageContainingAll("offset " + offset, "10 elements"));
    }

    @Test
    void dataOrALayoutThatReachesPastEitherEnd() {
        window.fence();
        Layout longs = Layout.of(ElementType.LONG);
        for (Target target : List.of(
                Target.at(0, 9), FIRST.laidOutAs(longs.strided(2, 1, 10)), FIRST.laidOutAs(longs.strided(2, 1, -1)))) {
            assertThatIndexOutOfBoundsException()
                    .isThrownBy(() -> window.put(Samples.of(1, 2), target))
                    .withMessageContaining("the bytes");
        }
    }

    @Test
    void anAccessOutsideAnEpoch() {
        assertNoEpoch("no fence, start or lock");
        window.lock(Lock.SHARED, 0);
        window.unlock(0);
        assertNoEpoch("no fence, start or lock");
        window.start(Group.of());
        assertNoEpoch("no fence, start or lock");
        window.complete();
    }

    @Test
    void anythingOnAFreedWindow() {
        window.fence();
        window.close();
        window.close();
        assertNoEpoch("closed");
        assertOutOfTurn(
                window::fence,
                window::lockAll,
                window::sync,
                () -> window.post(Group.of()),
                () -> window.lock(Lock.SHARED, 0));
    }

    @Test
    void synchronizationsOutOfTurn() {
        assertOutOfTurn(
                window::complete,
                window::await,
                window::test,
                window::unlockAll,
                window::flushAll,
                () -> window.unlock(0),
                () -> window.flush(0));
        window.lock(Lock.SHARED, 0);
        assertOutOfTurn(
                window::fence,
                window::lockAll,
                window::unlockAll,
                window::close,
                () -> window.lock(Lock.SHARED, 0),
                () -> window.start(Group.of()));
        window.unlock(0);
        window.lockAll();
        assertOutOfTurn(() -> window.unlock(0));
        window.unlockAll();
        window.post(Group.of(0));
        assertOutOfTurn(window::close, () -> window.post(Group.of(0)));
        window.start(Group.of(0));
        assertOutOfTurn(window::fence, () -> window.lock(Lock.SHARED, 0));
        window.complete();
        window.await();
    }

    @Test
    void argumentsThatMakeNoSense() {
        window.fence();
        Span two = Samples.of(1, 2);
        assertRefused("rank 1", () -> window.put(two, Target.at(1, 0)));
        assertRefused("rank 5", () -> window.post(Group.of(5)));
        assertRefused("built-in", () -> window.accumulate(two, FIRST, Reduction.ofLongs(Long::sum, true)));
        assertRefused("BITWISE_OR", () -> window.accumulate(Span.of(new double[] {1}), FIRST, Reduction.BITWISE_OR));
        assertRefused("one element", () -> window.fetchAndOp(two, Samples.of(0, 0), FIRST, Reduction.SUM));
        assertRefused(
                "one size and type",
                () -> window.compareAndSwap(Span.of(new int[1]), Samples.of(1), Samples.of(0), FIRST));
        assertRefused(
                "read-only", () -> window.get(Span.of(ByteBuffer.allocate(8).asReadOnlyBuffer()), FIRST));
        assertRefused("-4", () -> session.world().allocateWindow(ElementType.INT, -4));
        try (Arena arena = Arena.ofConfined()) {
            assertRefused("Arena.ofShared()", () -> window.put(Span.of(arena.allocate(8)), FIRST));
            assertRefused("Arena.ofShared()", () -> session.world().createWindow(Span.of(arena.allocate(8))));
        }
    }

    @Test
    void anUpdateOfAnotherTypeThanTheWindowHolds() {
        window.fence();
        Span one = Span.of(new int[] {1});
        Span previous = Span.of(new int[1]);
        assertRefused("holds LONG", () -> window.accumulate(Span.of(new double[] {1}), FIRST, Reduction.SUM));
        assertRefused("holds LONG", () -> window.fetchAndOp(one, previous, FIRST, Reduction.SUM));
        assertRefused("holds LONG", () -> window.compareAndSwap(previous, one, previous, FIRST));
    }

    @Test
    void aPartBeyondOneRanksPoolLimitFailsEveryRank() {
        Tandem.builder().poolLimit(4096).runLocal(2, each -> {
            assertThatExceptionOfType(TandemException.class)
                    .isThrownBy(() -> each.world().allocateWindow(ElementType.BYTE, each.rank() == 1 ? 4097 : 8))
                    .withMessageContaining("TANDEM_POOL_LIMIT");
            assertThat(each.pool().statistics().lentBuffers()).isZero();
            each.world().allocateWindow(ElementType.BYTE, 8).close();
        });
    }

    @Test
    void theNullRankNeedsNoEpochAndIsDoneAtOnce() {
        window.lock(Lock.EXCLUSIVE, NULL_RANK);
        assertThat(window.put(Samples.of(1), Target.at(NULL_RANK, 99)).isDone()).isTrue();
        window.flush(NULL_RANK);
        window.unlock(NULL_RANK);
    }

    private List<ThrowingCallable> accesses(Target target) {
        return List.of(
                () -> window.put(Samples.of(1), target),
                () -> window.get(Samples.of(1), target),
                () -> window.accumulate(Samples.of(1), target, Reduction.SUM),
                () -> window.getAccumulate(Samples.of(1), Samples.of(1), target, Reduction.SUM),
                () -> window.fetchAndOp(Samples.of(1), Samples.of(1), target, Reduction.SUM),
                () -> window.compareAndSwap(Samples.of(0), Samples.of(1), Samples.of(1), target));
    }

    private void assertNoEpoch(String why) {
        assertThat(accesses(Target.at(0, 3)))
                .allSatisfy(access ->
                        assertThatIllegalStateException().isThrownBy(access).withMessageContainingAll("offset 3", why));
    }

    private static void assertOutOfTurn(ThrowingCallable... calls) {
        assertThat(calls)
                .allSatisfy(call ->
                        assertThatIllegalStateException().isThrownBy(call).withMessageContaining("not allowed"));
    }

    private static void assertRefused(String named, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(named);
    }
}
