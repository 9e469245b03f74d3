package io.tandem.transport.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@link Link} and {@link Network} promise, for each kind of link. */
@ParameterizedClass
@MethodSource("io.tandem.transport.internal.Wiring#present")
class LinkContractTest {
    private static final long FOREVER = Long.MAX_VALUE;

    @Parameter
    Wiring wiring;

    private final Inbox inbox = new Inbox();
    private final Inbox ownInbox = new Inbox();
    private final List<Network> open = new ArrayList<>();
    private Network sender;
    private Network receiver;
    private Link link;

    /** Off-heap memory that counts what is copied through it. */
    private record Counted(MemorySegment contiguous, AtomicLong copied) implements Payload {
        @Override
        public long byteSize() {
            return contiguous.byteSize();
        }

        @Override
        public void pack(long offset, MemorySegment target, long targetOffset, long length) {
            copied.addAndGet(length);
            new Bytes(contiguous).pack(offset, target, targetOffset, length);
        }

        @Override
        public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
            copied.addAndGet(length);
            new Bytes(contiguous).unpack(offset, source, sourceOffset, length);
        }
    }

    @BeforeEach
    void connect() throws Exception {
        open.addAll(wiring.connect());
        sender = open.get(0);
        receiver = open.get(1);
        sender.listen(rank -> rank == 0 ? ownInbox : new Inbox());
        receiver.listen(rank -> rank == 0 ? inbox : new Inbox());
        link = sender.link(1);
    }

    @AfterEach
    void close() {
        open.forEach(Network::close);
    }

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void framesOfEverySizeArriveWholeAndInOrder(boolean fromOffHeap, boolean toOffHeap) {
        inbox.receiveInto(length -> toOffHeap ? offHeap(length) : Bytes.of(new byte[length]));
        int largest = link.fragmentBytes(fromOffHeap ? offHeap(1) : Bytes.NONE);
        assertThat(largest).isGreaterThanOrEqualTo(link.eagerBytes());
        List<Inbox.Delivered> frames = IntStream.rangeClosed(0, 22)
                .flatMap(power -> IntStream.of((1 << power) - 1, 1 << power, 0, (1 << power) + 1))
                .filter(length -> length <= largest)
                .mapToObj(length -> Inbox.Delivered.sample(length, length))
                .toList();
        for (int lap = 0; lap < 3; lap++) {
            inbox.frames.clear();
            for (Inbox.Delivered frame : frames) {
                send(frame, fromOffHeap ? offHeap(frame.data()) : frame.data());
            }
            deliver(frames.size());
            assertThat(inbox.frames).isEqualTo(frames);
        }
    }

    @Test
    void aFrameCarriesOnlyItsRangeAndASinkDropsWhatItDoesNotWant() {
        int length = link.eagerBytes();
        Inbox.Delivered whole = Inbox.Delivered.sample(1, length + 10);
        inbox.receiveInto(sent -> offHeap(sent / 2));
        assertThat(link.offer(whole.header(), whole.data(), 7, length)).isTrue();
        Inbox.Delivered next = Inbox.Delivered.sample(2, 0);
        send(next, next.data());
        deliver(2);
        assertThat(inbox.frames.getFirst().payload())
                .isEqualByComparingTo(whole.payload().slice(7, length / 2));
        assertThat(inbox.frames.getLast()).isEqualTo(next);
    }

    @Test
    void aLargeOffHeapPayloadIsCopiedByARingButNotForASocket() {
        AtomicLong packed = new AtomicLong();
        AtomicLong unpacked = new AtomicLong();
        int length = link.fragmentBytes(offHeap(1));
        Inbox.Delivered frame = Inbox.Delivered.sample(1, length);
        inbox.receiveInto(_ -> new Counted(Arena.ofAuto().allocate(length), unpacked));
        int count = 16;
        for (int i = 0; i < count; i++) {
            send(frame, new Counted(offHeap(frame.data()).contiguous(), packed));
        }
        deliver(count);

        assertThat(inbox.frames).containsOnly(frame);
        long total = (long) count * length;
        if (wiring == Wiring.TCP || wiring == Wiring.TLS) {
            assertThat(packed).hasValue(0);
            assertThat(unpacked).as("read together with a header").hasValueLessThan(total / 8);
        } else {
            assertThat(List.of(packed.get(), unpacked.get())).containsOnly(total);
        }
    }

    @Test
    void aRankHasALinkToItself() {
        Inbox.Delivered frame = Inbox.Delivered.sample(1, sender.link(0).eagerBytes());
        assertThat(sender.link(0).offer(frame.header(), frame.data(), 0, frame.length()))
                .isTrue();
        assertThat(sender.link(0).flush()).isTrue();
        sender.sleep(FOREVER);
        sender.poll(0);
        assertThat(ownInbox.frames).containsExactly(frame);
    }

    @Test
    void aFullLinkRefusesFramesAndWakesItsWriterWhenThereIsRoom() throws Exception {
        Inbox.Delivered frame = Inbox.Delivered.sample(1, link.eagerBytes());
        int accepted = 0;
        while (link.offer(frame.header(), frame.data(), 0, frame.length())) {
            assertThat((long) ++accepted * frame.length())
                    .as("bytes held for a reader that rests")
                    .isLessThan(32 << 20);
        }
        Future<?> writer = asleep(() -> {
            while (!link.offer(frame.header(), frame.data(), 0, frame.length())) {
                sender.sleep(FOREVER);
            }
            while (!link.flush()) {
                sender.sleep(FOREVER);
            }
        });
        while (inbox.frames.size() <= accepted) {
            sleepAndPoll(receiver);
        }
        writer.get();
        assertThat(inbox.frames).hasSize(accepted + 1).containsOnly(frame);
    }

    @Test
    void aFlushWakesAReaderThatSleeps() throws Exception {
        Inbox.Delivered frame = Inbox.Delivered.sample(1, 8);
        Future<?> reader = asleep(() -> {
            while (inbox.frames.isEmpty()) {
                sleepAndPoll(receiver);
            }
        });
        assertThat(link.offer(frame.header(), frame.data(), 0, 8)).isTrue();
        assertThat(link.flush()).isTrue();
        reader.get();
        assertThat(inbox.frames).containsExactly(frame);
    }

    @Test
    void sleepEndsForAWakeUpBeforeOrDuringItForItsTimeoutAndForAnInterrupt() throws Exception {
        receiver.wakeUp();
        receiver.sleep(FOREVER);

        Future<?> sleeper = asleep(() -> receiver.sleep(FOREVER));
        receiver.wakeUp();
        sleeper.get();

        receiver.sleep(1);
        receiver.sleep(TimeUnit.MILLISECONDS.toNanos(3));

        Thread.currentThread().interrupt();
        receiver.sleep(FOREVER);
        Inbox.Delivered frame = Inbox.Delivered.sample(1, 8);
        send(frame, frame.data());
        deliver(1);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(inbox.frames).containsExactly(frame);
    }

    @Test
    void aLinkEndsOnceAndOnlyAfterItsLastFrame() {
        List<Inbox.Delivered> frames = IntStream.range(0, 100)
                .mapToObj(i -> Inbox.Delivered.sample(i, 100))
                .toList();
        frames.forEach(frame ->
                assertThat(link.offer(frame.header(), frame.data(), 0, 100)).isTrue());
        assertThat(link.flush()).isTrue();
        open.remove(sender);
        sender.close();

        while (inbox.endings.isEmpty()) {
            sleepAndPoll(receiver);
        }
        receiver.sleep(1);
        receiver.poll(0);
        assertThat(inbox.frames).isEqualTo(frames);
        assertThat(inbox.endings).hasSize(1);
    }

    @Test
    void aNetworkThatIsShutDownDrainsAndLosesNoFrameFromASocket() {
        receiver.shutDown();
        Inbox.Delivered frame = Inbox.Delivered.sample(1, 8);
        send(frame, frame.data());
        link.flush();
        do {
            sender.poll(0);
            receiver.poll(0);
        } while (!receiver.isDrained());
        assertThat(inbox.frames).hasSize(wiring == Wiring.IN_PROCESS || wiring == Wiring.SHM ? 0 : 1);
    }

    @Test
    void peeksAndPollsMayTakeTurnsWithoutLosingOrReorderingAFrame() {
        SplittableRandom random = new SplittableRandom(1);
        Link incoming = receiver.link(0);
        List<Inbox.Delivered> sent = new ArrayList<>();
        int taken = 0;
        for (int round = 0; round < 300; round++) {
            for (int burst = 1 + random.nextInt(3); burst > 0; burst--) {
                Inbox.Delivered frame = Inbox.Delivered.sample(
                        sent.size(), random.nextInt(random.nextBoolean() ? 64 : link.eagerBytes()));
                sent.add(frame);
                send(frame, frame.data());
            }
            while (inbox.frames.size() < sent.size()) {
                link.flush();
                Header header = incoming.peek(0);
                if (Header.OBSTACLE.equals(header) || random.nextInt(4) == 0) {
                    receiver.poll(0);
                } else if (header != null) {
                    byte[] payload = new byte[header.length];
                    assertThat(incoming.take(Bytes.of(payload), 0)).isTrue();
                    inbox.frames.add(new Inbox.Delivered(
                            header.type, header.first, header.second, header.third, ByteBuffer.wrap(payload)));
                    taken++;
                }
            }
        }
        assertThat(inbox.frames).isEqualTo(sent);
        assertThat(taken).isGreaterThan(100);
    }

    @Test
    void aFrameThatWasOnlyPeekedAtEndsASleep() {
        Inbox.Delivered frame = Inbox.Delivered.sample(1, 8);
        send(frame, frame.data());
        link.flush();
        while (receiver.link(0).peek(1) == null) {
            Thread.onSpinWait();
        }
        sleepAndPoll(receiver);
        assertThat(inbox.frames).containsExactly(frame);
    }

    private void send(Inbox.Delivered frame, Payload data) {
        while (!link.offer(frame.header(), data, 0, frame.length())) {
            receiver.poll(0);
        }
    }

    private void deliver(int frames) {
        while (inbox.frames.size() < frames) {
            link.flush();
            receiver.poll(0);
        }
    }

    private static void sleepAndPoll(Network network) {
        network.sleep(FOREVER);
        network.poll(0);
    }

    /** Runs the work on another thread, and returns once that is blocked or done. */
    private static Future<?> asleep(Runnable work) {
        FutureTask<Boolean> task = new FutureTask<>(work, true);
        Thread thread = Thread.ofPlatform().daemon().start(task);
        while (!task.isDone()
                && Stream.of(thread.getStackTrace())
                        .noneMatch(frame -> Set.of("parkNanos", "doSelect").contains(frame.getMethodName()))) {
            LockSupport.parkNanos(100_000);
        }
        return task;
    }

    private static Bytes offHeap(int length) {
        return new Bytes(Arena.ofAuto().allocate(length));
    }

    private static Bytes offHeap(Bytes data) {
        return new Bytes(Arena.ofAuto().allocate(data.byteSize()).copyFrom(data.contiguous()));
    }
}
