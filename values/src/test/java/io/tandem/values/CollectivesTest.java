package io.tandem.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Tandem;
import io.tandem.values.Ranks.Load;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollectivesTest {
    private static final ValueType<List<Integer>> NUMBERS = new ValueType<>() {};

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void everyCollectiveDeliversInRankOrder(int size) {
        List<Integer> ranks = IntStream.range(0, size).boxed().toList();
        Ranks.run(size, (values, rank) -> {
            for (int length : new int[] {1, 3000}) {
                int root = length == 1 ? 0 : size - 1;
                Load mine = Load.of(rank, length);
                List<Load> forEach = ranks.stream()
                        .map(peer -> Load.of(10 * rank + peer, length))
                        .toList();

                assertThat(values.broadcast(rank == root ? mine : null, Load.class, root)
                                .checked())
                        .isEqualTo(root);
                assertThat(values.scatter(rank == root ? forEach : null, Load.class, root)
                                .checked())
                        .isEqualTo(10 * root + rank);
                assertThat(values.gather(mine, Load.class, root))
                        .map(Load::checked)
                        .isEqualTo(rank == root ? ranks : List.of());
                List<Load> all = values.allgather(mine, Load.class);
                assertThat(all).map(Load::checked).isEqualTo(ranks);
                assertThat(all.get(rank).first()).isNotSameAs(mine.first());
                assertThat(values.alltoall(forEach, Load.class))
                        .map(Load::checked)
                        .isEqualTo(ranks.stream().map(peer -> 10 * peer + rank).toList());
            }
            assertThat(values.broadcast(null, String.class, 0)).isNull();
            assertThat(values.allgather(null, String.class)).hasSize(size).containsOnlyNulls();
        });
    }

    @Test
    void collectivesFinishInSpiteOfAnInterruptAndKeepTheFlag() {
        Tandem.runLocal(3, session -> {
            Thread.currentThread().interrupt();
            try (Values values = Values.of(session.world())) {
                Load mine = Load.of(session.rank(), Load.LARGE);
                assertThat(values.broadcast(mine, Load.class, 1).checked()).isEqualTo(1);
                assertThat(values.allgather(mine, Load.class))
                        .map(Load::checked)
                        .containsExactly(0, 1, 2);
                assertThat(values.allreduce("a", String.class, String::concat)).isEqualTo("aaa");
            }
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7})
    void reductionsKeepRankOrderAndLeaveTheInputAlone(int size) {
        BinaryOperator<List<Integer>> append = (left, right) -> {
            left.addAll(right);
            return left;
        };
        Ranks.run(size, (values, rank) -> {
            for (int each : new int[] {1, 2000}) {
                List<Integer> mine = new ArrayList<>(
                        IntStream.range(rank * each, (rank + 1) * each).boxed().toList());
                List<Integer> all = IntStream.range(0, size * each).boxed().toList();

                assertThat(values.allreduce(mine, NUMBERS, append)).isEqualTo(all);
                for (int root : new int[] {0, size / 2, size - 1}) {
                    assertThat(values.reduce(mine, NUMBERS, append, root)).isEqualTo(rank == root ? all : null);
                }
                assertThat(mine).hasSize(each);
            }
        });
    }

    @Test
    void oneRanksMistakeFailsAllAndLeavesThemUsable() {
        Ranks.run(4, (values, rank) -> {
            Object bad = rank == 2 ? Thread.currentThread() : Load.of(rank, Load.LARGE);
            Class<?> type = rank == 3 ? String.class : Load.class;
            @SuppressWarnings("unchecked")
            Class<Object> wrong = (Class<Object>) type;
            Load load = Load.of(rank, Load.LARGE);

            fails(
                    () -> values.broadcast(bad, Object.class, 2),
                    "broadcast with root 2 failed on rank 2",
                    "java.lang.Thread");
            fails(() -> values.gather(bad, Object.class, 0), "rank 2", "java.lang.Thread");
            fails(() -> values.allreduce(bad, Object.class, (a, _) -> a), "rank 2", "java.lang.Thread");
            fails(() -> values.broadcast(load, wrong, 0), "rank 3", "expected java.lang.String", "Load");
            fails(() -> values.allgather(load, wrong), "rank 3", "expected java.lang.String");
            fails(() -> values.scatter(List.of(1, 2), Integer.class, 1), "rank 1", "each of 4 ranks, but has 2");
            fails(() -> values.broadcast(1, Integer.class, rank == 1 ? 4 : 0), "rank 1", "from 0 to 3");
            fails(() -> values.gather(1, Integer.class, rank % 2), "gather with root 0", "gather with root 1");
            fails(
                    () -> {
                        if (rank == 0) {
                            values.allgather(1, Integer.class);
                        } else {
                            values.allreduce(1, Integer.class, Integer::sum);
                        }
                    },
                    "disagree",
                    "allgather",
                    "allreduce");
            assertThat(values.allreduce(rank, Integer.class, Integer::sum)).isEqualTo(6);
        });
    }

    @Test
    void anOperatorThatThrowsOnOneRankFailsAll() {
        Ranks.run(4, (values, rank) -> {
            BinaryOperator<Integer> sum = (a, b) -> rank == 2 ? Math.addExact(a, Integer.MAX_VALUE) : a + b;
            String reason = "on rank 2 in the operator: java.lang.ArithmeticException";

            fails(() -> values.reduce(1, Integer.class, sum, 3), reason);
            assertThatThrownBy(() -> values.allreduce(1, Integer.class, sum))
                    .hasMessageContaining(reason)
                    .matches(thrown -> (thrown.getCause() instanceof ArithmeticException) == (rank == 2));
            assertThat(values.allgather(rank, Integer.class)).containsExactly(0, 1, 2, 3);
        });
    }

    private record Text(int rank) implements Codec {
        @Override
        public byte[] encode(Object value) throws IOException {
            if (value.equals("unwritable") && rank == 1) {
                throw new IOException("no ink");
            }
            return value.toString().getBytes(UTF_8);
        }

        @Override
        public Object decode(byte[] bytes, Type type) throws IOException {
            String text = new String(bytes, UTF_8);
            if (text.equals("unreadable") && rank == 2) {
                throw new IOException("no glasses");
            }
            return text;
        }
    }

    @Test
    void aCodecStandsInAndItsFailuresReachAll() {
        Tandem.runLocal(3, session -> {
            Values values = Values.of(session.world(), new Text(session.rank()));

            fails(() -> values.allgather("unwritable", String.class), "rank 1", "no ink");
            fails(() -> values.broadcast("unreadable", String.class, 0), "rank 2", "no glasses");
            fails(() -> values.allgather(1, Integer.class), "expected java.lang.Integer but found java.lang.String");
            assertThat(values.allgather("", String.class)).containsExactly("", "", "");
            assertThat(values.allreduce("ab".repeat(3000), String.class, String::concat))
                    .isEqualTo("ab".repeat(9000));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 500_000})
    void aCodecMayChangeTheBytesThatItDecodes(int length) {
        Codec counting = new Codec() {
            @Override
            public byte[] encode(Object value) {
                return (byte[]) value;
            }

            @Override
            public Object decode(byte[] bytes, Type type) {
                bytes[length - 1]++;
                return bytes;
            }
        };
        Tandem.runLocal(2, session -> {
            byte[] own = new byte[length];

            List<byte[]> all = Values.of(session.world(), counting).allgather(own, byte[].class);

            assertThat(all).extracting(bytes -> (int) bytes[length - 1]).containsExactly(1, 1);
            assertThat(own[length - 1]).isZero();
        });
    }

    private static void fails(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOf(ValueException.class).hasMessageContainingAll(words);
    }
}
