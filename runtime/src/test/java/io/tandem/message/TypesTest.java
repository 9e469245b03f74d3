package io.tandem.message;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.session.Links;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values arrive as the type that they were sent as, or not at all. */
class TypesTest {
    private static final Layout INT_AND_DOUBLE = Layout.struct(
            new long[] {1, 1}, new long[] {0, 8}, Layout.of(ElementType.INT), Layout.of(ElementType.DOUBLE));

    @ParameterizedTest
    @ValueSource(ints = {1, 100_000})
    void doublesThatAreReceivedAsLongsFailThatReceiveAlone(int count) {
        Links.IN_PROCESS.run(
                world -> {
                    world.send(Span.of(new double[count]), 1, 0);
                    world.send(Span.of(new double[] {1.5}), 1, 0);
                },
                world -> {
                    assertFails(Reason.MISMATCH, () -> world.recv(Span.of(new long[count]), 0, 0))
                            .hasMessageContainingAll("rank 0 sent DOUBLE", "rank 1 receives LONG");
                    double[] next = {0};
                    world.recv(Span.of(next), 0, 0);
                    assertThat(next).containsExactly(1.5);
                });
    }

    @Test
    void dataThatHasToBeCopiedFirstKeepsItsType() {
        Links.IN_PROCESS.run(2, world -> {
            int peer = 1 - world.rank();
            ElementType type = world.rank() == 0 ? ElementType.DOUBLE : ElementType.LONG;
            assertFails(
                    Reason.MISMATCH,
                    () -> world.sendrecvInPlace(Span.of(new long[1]).as(type), peer, 0, peer, 0));
            try (Arena arena = Arena.ofConfined()) {
                Span confined = Span.of(arena.allocate(8), type);
                Span all = Span.of(arena.allocate(16), type);
                assertFails(Reason.MISMATCH, () -> world.sendrecvInPlace(confined, peer, 0, peer, 0));
                assertFails(Reason.MISMATCH, () -> world.allgather(confined, all));
            }
            world.barrier();
        });
    }

    @Test
    void bytesGoWithEverythingAndPairsWithTheirParts() {
        Span doubles = Span.of(new double[2]);
        Span struct = Span.of(new byte[16]).as(INT_AND_DOUBLE, 1);
        Links.IN_PROCESS.run(1, world -> {
            for (List<Span> pair : List.of(
                    List.of(doubles, Span.of(new byte[16])),
                    List.of(Span.of(new byte[16]), Span.of(new long[2])),
                    List.of(
                            doubles,
                            Span.of(new long[2]).as(Layout.of(ElementType.LONG).packedAs(ElementType.BYTE), 2)),
                    List.of(doubles, Span.of(new double[2]).as(ElementType.DOUBLE_COMPLEX)),
                    List.of(Span.of(new int[1]), struct),
                    List.of(Span.of(new double[0]), Span.of(new int[1])))) {
                assertThat(world.sendrecv(pair.get(0), 0, 0, pair.get(1), 0, 0).bytes())
                        .isEqualTo(pair.get(0).byteSize());
            }
            assertFails(Reason.MISMATCH, () -> world.sendrecv(struct, 0, 0, Span.of(new int[3]), 0, 0))
                    .hasMessageContaining("INT and DOUBLE");
        });
    }

    /** With eleven ranks, small collectives pass data on through other ranks. */
    @ParameterizedTest
    @ValueSource(strings = {"broadcast", "gather", "scatter", "allgather", "alltoall", "alltoallv"})
    void oneRankWithAnotherTypeIsFoundInEveryCollective(String collective) {
        int ranks = 11;
        Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
        Links.IN_PROCESS.run(ranks, world -> {
            ElementType type = world.rank() == 7 ? ElementType.LONG : ElementType.DOUBLE;
            Span one = Span.of(new long[1]).as(type);
            Span all = Span.of(new long[ranks]).as(type);
            Span others = Span.of(new long[ranks]).as(type);
            try {
                switch (collective) {
                    case "broadcast" -> world.broadcast(one, 0);
                    case "gather" -> world.gather(one, all, 0);
                    case "scatter" -> world.scatter(all, one, 0);
                    case "allgather" -> world.allgather(one, all);
                    case "alltoall" -> world.alltoall(all, others);
                    default -> world.alltoallv(Blocks.even(all, ranks), Blocks.even(others, ranks));
                }
            } catch (TandemException e) {
                failures.add(e);
            }
            world.barrier();
        });
        assertThat(failures)
                .isNotEmpty()
                .allSatisfy(failure -> assertThat(failure).hasMessageContainingAll("DOUBLE", "LONG"));
    }

    @Test
    void aRankThatPassesBytesOnGivesThemNoType() {
        Links.IN_PROCESS.run(8, world -> {
            long[] value = {world.rank() == 0 ? 42 : 0};
            ElementType type = world.rank() == 0
                    ? ElementType.BYTE
                    : world.rank() % 2 == 0 ? ElementType.DOUBLE : ElementType.LONG;
            world.broadcast(Span.of(value).as(type), 0);
            assertThat(value).containsExactly(42);
        });
    }

    @Test
    void exactlyTheLayoutsThatNameAByteTwiceAreRefusedForReceiving() {
        Random random = new Random(1);
        Links.IN_PROCESS.run(1, world -> {
            for (int i = 0; i < 2000; i++) {
                Layout layout = Layout.of(ElementType.INT)
                        .indexed(
                                random.longs(2, 1, 3).toArray(),
                                random.longs(2, 0, 8).toArray())
                        .resized(0, 4L * random.nextInt(1, 9))
                        .strided(random.nextInt(1, 4), random.nextInt(1, 3), random.nextInt(-3, 8));
                Span span = Span.of(IntStream.range(0, 1000).toArray())
                        .slice(100, 0)
                        .as(layout, random.nextInt(1, 3));
                int[] named = new int[(int) span.byteSize() / Integer.BYTES];
                span.copyTo(Span.of(named));

                Throwable refusal = catchThrowable(() -> world.recv(span, Communicator.NULL_RANK, 0));
                if (IntStream.of(named).distinct().count() < named.length) {
                    assertThat(refusal).hasMessageContaining("names a byte twice");
                } else {
                    assertThat(refusal).isNull();
                }
            }
        });
    }

    @Test
    void blocksAndTargetsThatWouldLoseValuesAreRefused() {
        Links.IN_PROCESS.run(1, world -> {
            Span twice = Span.of(new int[4]).strided(2, 3, 1);
            assertThatThrownBy(() -> world.alltoallv(Blocks.of(Span.of(new int[6])), Blocks.of(twice)))
                    .hasMessageContaining("names a byte twice");
            try (Window window = world.allocateWindow(ElementType.INT, 4)) {
                window.fence();
                assertThatThrownBy(() -> window.put(Span.of(new float[1]), Target.at(0, 0)))
                        .hasMessageContainingAll("FLOAT", "holds INT");
                assertThatThrownBy(() ->
                                window.put(Span.of(new int[6]), Target.at(0, 0).laidOutAs(twice.layout())))
                        .hasMessageContaining("names a byte twice");
            }
        });
    }
}
