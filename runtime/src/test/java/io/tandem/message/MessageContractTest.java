package io.tandem.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException.Reason;
import io.tandem.session.Cue;
import io.tandem.session.Links;
import io.tandem.session.Memory;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What every link must do for the sends and receives above it. */
@ParameterizedClass
@EnumSource(Links.class)
record MessageContractTest(Links links) {
    /** Every threshold of the links and protocols is a power of two. */
    private static final int[] SIZES = IntStream.rangeClosed(0, 21)
            .flatMap(power -> IntStream.rangeClosed((1 << power) - 1, (1 << power) + 1))
            .distinct()
            .toArray();

    private static final int[] EAGER_AND_NOT = {100, Samples.LARGE};
    private static final int MARGIN = 64;

    @ParameterizedTest
    @CsvSource({"ARRAY,ARRAY", "NATIVE,NATIVE", "POOL,POOL", "ARRAY,POOL", "POOL,ARRAY"})
    void everySizeArrivesWholeWhetherItsReceiveIsEarlyOrLate(Memory.Kind from, Memory.Kind to) {
        int largest = SIZES[SIZES.length - 1];
        byte[] data = Samples.bytes(largest);
        links.run(
                world -> {
                    try (Memory source = from.holding(world.session(), data)) {
                        for (int size : SIZES) {
                            world.recv(Span.EMPTY, 1, 0);
                            world.send(source.span().slice(0, size), 1, 1);
                            world.send(source.span().slice(largest - size, size), 1, 2);
                        }
                    }
                },
                world -> {
                    for (int size : SIZES) {
                        try (Memory early = to.zeroed(world.session(), size + MARGIN);
                                Memory late = to.zeroed(world.session(), size + MARGIN)) {
                            Request posted = world.irecv(early.span(), 0, 1);
                            world.send(Span.EMPTY, 0, 0);
                            assertThat(posted.await()).isEqualTo(new Status(0, 1, size, false));
                            assertHoldsOnly(early, Arrays.copyOf(data, size));

                            assertThat(world.probe(0, 2).bytes()).isEqualTo(size);
                            assertThat(world.recv(late.span(), 0, 2).bytes()).isEqualTo(size);
                            assertHoldsOnly(late, Arrays.copyOfRange(data, largest - size, largest));
                        }
                    }
                });
    }

    @Test
    void everyKindOfMemoryMeetsEveryOther() {
        byte[] data = Samples.bytes(300_000);
        links.run(2, world -> {
            int peer = 1 - world.rank();
            for (Memory.Kind from : Memory.Kind.values()) {
                for (Memory.Kind to : Memory.Kind.values()) {
                    try (Memory source = from.holding(world.session(), data);
                            Memory target = to.zeroed(world.session(), data.length)) {
                        world.sendrecv(source.span(), peer, 0, target.span(), peer, 0);
                        assertThat(target.contents()).as("%s to %s", from, to).isEqualTo(data);
                    }
                }
            }
        });
    }

    @Test
    void arraysOfEveryPrimitiveArrive() {
        List<Object> arrays = List.of(
                new boolean[] {true, false, true},
                new byte[] {Byte.MIN_VALUE, 1, Byte.MAX_VALUE},
                new char[] {'a', 'é', Character.MAX_VALUE},
                new short[] {Short.MIN_VALUE, 1, Short.MAX_VALUE},
                new int[] {Integer.MIN_VALUE, 1, Integer.MAX_VALUE},
                new long[] {Long.MIN_VALUE, 1, Long.MAX_VALUE},
                new float[] {Float.NaN, -0f, Float.MIN_VALUE},
                new double[] {Double.NaN, -0d, Double.MIN_VALUE});
        links.run(2, world -> {
            int peer = 1 - world.rank();
            for (Object sample : arrays) {
                for (int count : new int[] {3, 3 << 16}) {
                    Class<?> type = sample.getClass().componentType();
                    Object sent = Array.newInstance(type, count);
                    for (int i = 0; i < count; i += 3) {
                        System.arraycopy(sample, 0, sent, i, 3);
                    }
                    Object received = Array.newInstance(type, count);
                    Request.awaitAll(
                            world.irecv(Span.ofArray(received), peer, 0), world.isend(Span.ofArray(sent), peer, 0));
                    assertThat(received).as("%d of %s", count, type).isEqualTo(sent);
                }
            }
        });
    }

    @Test
    void buffersCarryTheirValuesFromPositionToLimitInAnyByteOrder() {
        links.run(2, world -> {
            int peer = 1 - world.rank();
            for (int count : new int[] {5, 100_000}) {
                int[] values = IntStream.range(0, count).toArray();
                for (IntBuffer source : intBuffers(count + 2)) {
                    for (IntBuffer target : intBuffers(count + 2)) {
                        source.clear().put(1, values).position(1).limit(count + 1);
                        target.position(2);
                        Status status =
                                world.sendrecv(Span.of(source.asReadOnlyBuffer()), peer, 0, Span.of(target), peer, 0);
                        assertThat(status.count(ElementType.INT)).isEqualTo(count);
                        assertThat(target.position()).isEqualTo(2);
                        assertThat(target).isEqualByComparingTo(IntBuffer.wrap(values));
                    }
                }
            }
        });
    }

    @Test
    void blockingCallsTakeConfinedSegments() {
        links.run(2, world -> {
            int peer = 1 - world.rank();
            for (int size : EAGER_AND_NOT) {
                try (Arena arena = Arena.ofConfined()) {
                    byte[] data = Samples.bytes(size);
                    Span source = Span.of(arena.allocateFrom(ValueLayout.JAVA_BYTE, data));
                    List<Span> targets = Stream.generate(() -> Span.of(arena.allocate(size)))
                            .limit(3)
                            .toList();
                    world.sendrecv(source, peer, 0, targets.get(0), peer, 0);
                    for (int sender = 0; sender < 2; sender++) {
                        if (world.rank() == sender) {
                            world.send(source, peer, 1);
                            world.ssend(source, peer, 2);
                        } else {
                            world.recv(targets.get(1), peer, 1);
                            world.mprobe(peer, 2).recv(targets.get(2));
                        }
                    }
                    assertThat(targets)
                            .allSatisfy(target ->
                                    assertThat(Samples.contentsOf(target)).isEqualTo(data));
                }
            }
        });
    }

    @Test
    void aSynchronousSendWaitsForItsReceiveHoweverShortItIs() {
        links.run(
                world -> {
                    Request[] sends = {world.issend(Span.EMPTY, 1, 1), world.issend(Samples.of(7), 1, 2)};
                    world.recv(Span.EMPTY, 1, 0);
                    assertThat(Request.testSome(sends)).isEmpty();
                    world.send(Span.EMPTY, 1, 0);
                    Request.awaitAll(sends);
                },
                world -> {
                    world.probe(0, 2);
                    world.sendrecv(Span.EMPTY, 0, 0, Span.EMPTY, 0, 0);
                    assertThat(world.recv(Span.EMPTY, 0, 1)).isEqualTo(new Status(0, 1, 0, false));
                    assertThat(Samples.receive(world, 0, 2)).isEqualTo(7);
                });
    }

    @Test
    void aBlockingSynchronousSendDoesNotReturnForAProbe() {
        Cue returned = new Cue();
        links.run(
                world -> {
                    world.ssend(Samples.of(7), 1, 0);
                    returned.give();
                },
                world -> {
                    world.probe(0, 0);
                    assertFails(Reason.TIMED_OUT, () -> world.probe(0, 1, Threads.MOMENT));
                    assertThat(returned.isGiven()).isFalse();
                    assertThat(Samples.receive(world, 0, 0)).isEqualTo(7);
                });
    }

    @Test
    void aRingOfSendrecvsInPlaceRotatesTheData() {
        links.run(3, world -> {
            int left = (world.rank() + 2) % 3;
            for (int count : new int[] {1, 200_000}) {
                long[] values = LongStream.range(0, count)
                        .map(i -> 3 * i + world.rank())
                        .toArray();
                Status status = world.sendrecvInPlace(Span.of(values), (world.rank() + 1) % 3, 4, ANY_SOURCE, 4);
                assertThat(status).isEqualTo(new Status(left, 4, 8L * count, false));
                assertThat(values)
                        .isEqualTo(LongStream.range(0, count)
                                .map(i -> 3 * i + left)
                                .toArray());
            }
        });
    }

    @Test
    void aRankCanSendToItself() {
        links.run(2, world -> {
            for (Communicator ranks : List.of(world, world.session().self())) {
                for (int size : new int[] {0, 100, 20_000, Samples.LARGE}) {
                    byte[] data = Samples.bytes(size);
                    byte[][] received = new byte[2][size];
                    Request send = ranks.issend(Span.of(data), ranks.rank(), 3);
                    assertThat(ranks.recv(Span.of(received[0]), ANY_SOURCE, 3).source())
                            .isEqualTo(ranks.rank());
                    Request receive = ranks.irecv(Span.of(received[1]), ranks.rank(), 3);
                    ranks.send(Span.of(data), ranks.rank(), 3);
                    Request.awaitAll(send, receive);
                    assertThat(received[0]).isEqualTo(data).isEqualTo(received[1]);
                }
            }
        });
    }

    @Test
    void messagesOfMixedSizesAndModesNeverOvertakeEachOther() {
        int[] sizes = new SplittableRandom(1)
                .ints(600, 0, 16)
                .map(power -> 1 << power)
                .toArray();
        links.run(
                world -> {
                    List<Request> sends = new ArrayList<>();
                    for (int i = 0; i < sizes.length; i++) {
                        long[] message = new long[sizes[i]];
                        message[sizes[i] - 1] = i;
                        sends.add(
                                i % 7 == 0
                                        ? world.issend(Span.of(message), 1, i % 3)
                                        : world.isend(Span.of(message), 1, i % 3));
                    }
                    Request.awaitAll(sends);
                },
                world -> {
                    long[] message = new long[1 << 15];
                    for (int i = 0; i < sizes.length; i++) {
                        Status status =
                                world.recv(Span.of(message), i % 2 == 0 ? 0 : ANY_SOURCE, i % 5 == 0 ? i % 3 : ANY_TAG);
                        assertThat(status).isEqualTo(new Status(0, i % 3, 8L * sizes[i], false));
                        assertThat(message[sizes[i] - 1]).isEqualTo(i);
                    }
                });
    }

    @Test
    void aWildcardGathersFromEveryRankInEachOnesOrder() {
        int each = 200;
        links.run(4, world -> {
            if (world.rank() > 0) {
                for (int i = 0; i < each; i++) {
                    world.send(Samples.of(world.rank()), 0, i);
                }
                return;
            }
            int[] seen = new int[4];
            long[] sender = {0};
            for (int i = 0; i < 3 * each; i++) {
                Status status = world.recv(Span.of(sender), ANY_SOURCE, ANY_TAG);
                assertThat(status.source()).isEqualTo(sender[0]);
                assertThat(status.tag()).isEqualTo(seen[status.source()]++);
            }
            assertThat(seen).containsExactly(0, each, each, each);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"ARRAY", "NATIVE", "POOL"})
    void aMessageTooLongFailsOnlyItsReceiveAndWritesNothingPastIt(Memory.Kind kind) {
        int[][] sentAndRoom = {
            {1, 0},
            {100, 99},
            {100_000, 40_000},
            {Samples.LARGE, 0},
            {Samples.LARGE, 9},
            {Samples.LARGE, Samples.LARGE - 1}
        };
        links.run(2, world -> {
            int peer = 1 - world.rank();
            for (int[] sizes : sentAndRoom) {
                for (boolean late : new boolean[] {false, true}) {
                    byte[] data = Samples.bytes(sizes[0]);
                    try (Memory source = kind.holding(world.session(), data);
                            Memory target = kind.zeroed(world.session(), sizes[1] + MARGIN)) {
                        Request send;
                        Request receive;
                        if (late) {
                            send = world.isend(source.span(), peer, 5);
                            world.probe(peer, 5);
                            receive = world.irecv(target.span().slice(0, sizes[1]), peer, 5);
                        } else {
                            receive = world.irecv(target.span().slice(0, sizes[1]), peer, 5);
                            world.barrier();
                            send = world.isend(source.span(), peer, 5);
                        }
                        send.await();
                        assertFails(Reason.TRUNCATED, receive::await)
                                .hasMessageContainingAll(
                                        "rank " + peer, sizes[0] + " bytes", "tag 5", "only " + sizes[1]);
                        assertHoldsOnly(target, Arrays.copyOf(data, sizes[1]));
                        world.barrier();
                    }
                }
            }
        });
    }

    @Test
    @Tag("huge")
    void aMessageMayExceedTwoGibibytes() {
        long count = (1L << 28) + 1001;
        links.run(2, world -> {
            try (Arena arena = Arena.ofShared()) {
                MemorySegment memory = arena.allocate(ValueLayout.JAVA_LONG, count);
                if (world.rank() == 0) {
                    LongStream.range(0, count).forEach(i -> memory.setAtIndex(ValueLayout.JAVA_LONG, i, ~i));
                    world.send(Span.of(memory), 1, 0);
                } else {
                    assertThat(world.recv(Span.of(memory), 0, 0).bytes()).isEqualTo(8 * count);
                    assertThat(LongStream.range(0, count)
                                    .filter(i -> memory.getAtIndex(ValueLayout.JAVA_LONG, i) != ~i)
                                    .findFirst())
                            .isEmpty();
                }
            }
        });
    }

    private static void assertHoldsOnly(Memory memory, byte[] expected) {
        assertThat(Arrays.mismatch(memory.contents(), Arrays.copyOf(expected, expected.length + MARGIN)))
                .as("the first wrong byte, after a message of %d", expected.length)
                .isEqualTo(-1);
    }

    private static List<IntBuffer> intBuffers(int count) {
        return List.of(
                IntBuffer.allocate(count),
                ByteBuffer.allocateDirect(4 * count)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asIntBuffer(),
                ByteBuffer.allocate(4 * count).order(ByteOrder.BIG_ENDIAN).asIntBuffer());
    }
}
