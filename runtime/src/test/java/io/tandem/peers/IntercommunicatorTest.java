package io.tandem.peers;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.NULL_RANK;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.Pending;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.Spawn;
import io.tandem.Tandem;
import io.tandem.TandemException.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntercommunicatorTest {
    private interface Body {
        void run(Intercommunicator across, boolean first) throws Exception;
    }

    private static void run(int firstSize, int secondSize, Body body) {
        Tandem.runLocal(firstSize + secondSize, session -> {
            Communicator world = session.world();
            boolean first = world.rank() < firstSize;
            Communicator own = world.split(first ? 0 : 1, 0);
            try (Intercommunicator across =
                    own.createIntercommunicator(own.size() - 1, world, first ? world.size() - 1 : firstSize - 1, 9)) {
                assertThat(List.of(across.rank(), across.size(), across.remoteSize()))
                        .containsExactly(own.rank(), own.size(), world.size() - own.size());
                assertThat(across.remoteGroup()).isEqualTo(world.group().difference(own.group()));
                body.run(across, first);
            }
        });
    }

    @Test
    void messagesNameRanksOfTheOtherGroup() {
        run(1, 3, (across, first) -> {
            int[] value = {across.rank()};
            if (!first) {
                across.send(Span.of(value), 0, 4);
                assertThatThrownBy(() -> across.send(Span.EMPTY, 1, 0)).hasMessageContaining("has the ranks 0 to 0");
            }
            for (int i = 0; first && i < 3; i++) {
                assertThat(across.recv(Span.of(value), ANY_SOURCE, 4).source()).isEqualTo(value[0]);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"1,1,1", "2,3,5", "5,1,3", "3,4,40000"})
    void eachGroupGetsWhatTheOtherGives(int firstSize, int secondSize, int count) {
        run(firstSize, secondSize, (across, first) -> {
            int length = count * firstSize * secondSize;
            long[] own = vector(first, across.rank(), length);
            long[] combined = combined(!first, across.remoteSize(), length);
            Reduction ordered = Reduction.ofLongs(IntercommunicatorTest::append, false);

            long[] result = new long[length];
            across.allreduce(Span.of(own), Span.of(result), ordered);
            assertThat(Arrays.equals(result, combined)).isTrue();

            int share = length / across.size();
            long[] part = new long[share];
            across.start().reduceScatter(Span.of(own), Span.of(part), ordered).await();
            assertThat(Arrays.equals(part, 0, share, combined, share * across.rank(), share * (across.rank() + 1)))
                    .isTrue();

            long[] firsts = new long[across.remoteSize()];
            across.plan().allgather(Span.of(own, 0, 1), Span.of(firsts)).run();
            assertThat(firsts)
                    .isEqualTo(IntStream.range(0, firsts.length)
                            .mapToLong(rank -> vector(!first, rank, 1)[0])
                            .toArray());

            across.alltoall(Span.of(own, 0, across.remoteSize()), Span.of(firsts));
            assertThat(firsts)
                    .isEqualTo(IntStream.range(0, firsts.length)
                            .mapToLong(rank -> vector(!first, rank, length)[across.rank()])
                            .toArray());
            across.barrier();
        });
    }

    @ParameterizedTest
    @CsvSource({"3,4,true", "3,4,false", "1,1,true"})
    void aRootServesTheOtherGroup(int firstSize, int secondSize, boolean rootInFirst) {
        run(firstSize, secondSize, (across, first) -> {
            boolean served = first != rootInFirst;
            boolean isRoot = !served && across.rank() == across.size() - 1;
            int root = served ? across.remoteSize() - 1 : isRoot ? Intercommunicator.ROOT : NULL_RANK;
            long[] value = {isRoot ? 42 : 0};
            long[] each = new long[across.remoteSize()];

            across.broadcast(served || isRoot ? Span.of(value) : Span.EMPTY, root);
            assertThat(value[0]).isEqualTo(served || isRoot ? 42 : 0);

            across.gather(Span.of(new long[] {across.rank() + 1}), Span.of(each), root);
            assertThat(each)
                    .isEqualTo(IntStream.range(0, each.length)
                            .mapToLong(rank -> isRoot ? rank + 1 : 0)
                            .toArray());

            across.scatter(Span.of(each), Span.of(value), root);
            assertThat(value[0]).isEqualTo(served ? across.rank() + 1 : isRoot ? 42 : 0);

            long[] sum = {0};
            across.reduce(Span.of(value), Span.of(sum), Reduction.SUM, root);
            assertThat(sum[0]).isEqualTo(isRoot ? each.length * (each.length + 1L) / 2 : 0);
        });
    }

    @Test
    void itCanBeMergedCopiedAndSplit() {
        run(2, 3, (across, first) -> {
            assertThat(across.merge(first).rank()).isEqualTo(across.rank() + (first ? 3 : 0));
            assertThat(across.merge(true).rank()).isEqualTo(across.rank() + (first ? 0 : 2));

            Pending<Intercommunicator> pending = across.iduplicate();
            pending.request().await();
            for (Intercommunicator copy : List.of(across.duplicate(), pending.value())) {
                assertThat(copy.remoteGroup()).isEqualTo(across.remoteGroup());
                boolean paired = across.rank() < 2;
                int[] value = {first ? 1 : 2};
                copy.sendrecvInPlace(
                        Span.of(value), paired ? across.rank() : NULL_RANK, 0, paired ? across.rank() : NULL_RANK, 0);
                assertThat(value[0]).isEqualTo(first || !paired ? 2 : 1);
                copy.disconnect();
            }

            assertThat(across.split(across.rank(), 0).map(Intercommunicator::remoteSize))
                    .isEqualTo(across.rank() < 2 ? Optional.of(1) : Optional.empty());
        });
    }

    @Test
    void aLeadersMistakeFailsItsWholeGroup() {
        Tandem.runLocal(3, session -> {
            Communicator world = session.world();
            assertFails(Reason.JOIN_FAILED, () -> world.createIntercommunicator(0, world, 7, 0))
                    .hasMessageContaining("remote leader 7");
            assertFails(Reason.JOIN_FAILED, () -> world.createIntercommunicator(0, world, 0, 0))
                    .hasMessageContaining("a rank in common");
            assertFails(Reason.JOIN_FAILED, () -> world.spawn(1, Spawn.of(1, "Main")))
                    .hasMessageContaining("tandem run");
            world.barrier();
        });
    }

    private static long[] vector(boolean first, int rank, int length) {
        long[] values = new long[length];
        Arrays.setAll(values, i -> 1 + (i + rank + (first ? 0 : 4)) % 9);
        return values;
    }

    private static long[] combined(boolean first, int ranks, int length) {
        long[] result = vector(first, 0, length);
        for (int rank = 1; rank < ranks; rank++) {
            long[] next = vector(first, rank, length);
            Arrays.setAll(result, i -> append(result[i], next[i]));
        }
        return result;
    }

    /** Writes one number's digits after another's. */
    private static long append(long left, long right) {
        long shifted = left;
        for (long rest = right; rest > 0; rest /= 10) {
            shifted *= 10;
        }
        return shifted + right;
    }
}
