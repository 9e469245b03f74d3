package io.tandem.transport.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import com.sun.management.UnixOperatingSystemMXBean;
import io.tandem.transport.internal.host.Fabric;
import io.tandem.transport.internal.host.HostNetwork;
import io.tandem.transport.internal.host.SharedMemory;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.stream.Streams;
import io.tandem.transport.internal.stream.Tls;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a fabric's links do besides keeping the contract. One thread plays both ranks. */
class FabricTest {
    private static final int REGION_BYTES = 256 * 1024;

    private final Fabric near = Wiring.openFabric();
    private final Fabric far = Wiring.openFabric();
    private final List<Inbox> inboxes = List.of(new Inbox(), new Inbox());
    private final List<Network> networks = new ArrayList<>();
    private final List<Boolean> ends = new ArrayList<>();
    private final Arena arena = Arena.ofShared();

    @AfterEach
    void close() {
        networks.forEach(Network::close);
        near.close();
        far.close();
        arena.close();
    }

    @Test
    void aLateLinkMovesOverWithoutLosingOrReorderingAFrame() throws IOException {
        adopt(Streams.plain(), far);
        List<Inbox.Delivered> sent = new ArrayList<>();
        for (int afterwards = 0; afterwards < 20; afterwards += memory() == null ? 0 : 1) {
            sent.add(send(sent.size()));
            networks.get(sent.size() % 2).poll(0);
        }
        pollUntil(() -> link().flush() && inboxes.get(1).frames.size() == sent.size());
        assertThat(inboxes.get(1).frames).isEqualTo(sent);
    }

    @Test
    void aPeersOwnWorkerWakesItsSurvivorAndEndsWithTheLink() throws IOException {
        adopt(Streams.plain(), Wiring.openFabric(true));
        Network survivor = networks.get(1);
        pollUntil(() -> memory() != null && survivor.link(0).peerMemory() != null);
        CompletableFuture<Inbox.Delivered> sent = CompletableFuture.supplyAsync(
                () -> {
                    Inbox.Delivered frame = Inbox.Delivered.sample(1, 8);
                    link().offer(frame.header(), frame.data(), 0, frame.length());
                    link().flush();
                    return frame;
                },
                CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS));
        while (inboxes.get(1).frames.isEmpty()) {
            assertThat(Thread.currentThread().isInterrupted()).as("out of time").isFalse();
            survivor.sleep(TimeUnit.HOURS.toNanos(1));
        }
        assertThat(inboxes.get(1).frames).containsExactly(sent.join());

        long before = openDescriptors();
        survivor.drop(0);
        pollUntil(() -> !inboxes.get(1).endings.isEmpty());
        // More than the two ends of the socket and of UCX's connection.
        assertThat(before - openDescriptors()).isGreaterThan(4);
    }

    @Test
    void aPairStaysOnItsSocketIfOneRankHasNoFabric() throws IOException {
        adopt(Streams.plain(), null);
        Inbox.Delivered frame = send(1);
        pollUntil(() -> !inboxes.get(1).frames.isEmpty());
        assertThat(inboxes.get(1).frames).containsExactly(frame);
        assertThat(memory()).isNull();

        networks.get(0).shutDown();
        pollUntil(() -> networks.get(0).isDrained() && !inboxes.get(1).endings.isEmpty());
    }

    @Test
    void anEncryptedPairIsNeverOfferedTheFabric() throws Exception {
        adopt(Streams.encrypted(new Tls()), far);
        assertThat(link()).isNotInstanceOf(Fabric.Lift.class);
    }

    @Test
    void copiesCrossRegionsFromRegisteredAndOtherMemory() throws IOException {
        connect();
        MemorySegment theirs = registered(far, 3).asSlice(5, 3 * REGION_BYTES - 10);
        long address = networks.get(1).link(0).peerMemory().addressOf(new Bytes(theirs));
        int length = (int) theirs.byteSize();
        for (MemorySegment own :
                List.of(registered(near, 4).asSlice(99, length + 1), MemorySegment.ofArray(new byte[length + 1]))) {
            MemorySegment pattern =
                    Inbox.Delivered.sample(ends.size(), length).data().contiguous();
            own.asSlice(1).copyFrom(pattern);
            copy(true, address, own, length);
            assertThat(theirs.mismatch(pattern)).isEqualTo(-1);

            own.fill((byte) 0);
            copy(false, address, own, length);
            assertThat(own.asSlice(1).mismatch(pattern)).isEqualTo(-1);
        }
        assertThat(ends).containsExactly(true, true, true, true);
    }

    @Test
    void onlyMemoryThatIsAllRegisteredHasAnAddress() throws IOException {
        connect();
        MemorySegment own = registered(near, 3);
        assertThat(memory().addressOf(new Bytes(own.asSlice(7)))).isEqualTo(7);
        near.registrar().deregister(REGION_BYTES);
        assertThat(memory().addressOf(new Bytes(own.asSlice(0, REGION_BYTES)))).isZero();
        assertThat(List.of(own, own.asSlice(REGION_BYTES, 8), arena.allocate(8), MemorySegment.ofArray(new byte[8])))
                .allMatch(data -> memory().addressOf(new Bytes(data)) == PeerMemory.NO_ADDRESS);
    }

    @Test
    void aPeerThatHasFailedIsNotWrittenToAndItsCopiesEndWithItsLink() throws IOException {
        connect();
        MemorySegment theirs = registered(far, 1);
        MemorySegment own = registered(near, 1);
        copy(false, 0, own, 8);
        networks.get(1).stopCopies();
        memory().copy(true, 0, new Bytes(own.fill((byte) 1)), 0, REGION_BYTES, ends::add);
        memory().copy(false, 0, Bytes.of(new byte[8]), 0, 8, ends::add);
        networks.get(1).drop(0);

        pollUntil(() -> ends.size() == 3);
        assertThat(ends).containsExactly(true, false, false);
        assertThat(inboxes.get(0).endings).hasSize(1);
        assertThat(theirs.mismatch(arena.allocate(REGION_BYTES))).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void aLongReadThatIsCutOffAtAnyStageLeavesItsBufferAlone(int polls) throws IOException {
        connect();
        int bytes = 16 * REGION_BYTES;
        MemorySegment own = arena.allocate(bytes, 4096);
        near.registrar().register(0, own);
        far.registrar().register(0, arena.allocate(bytes, 4096).fill((byte) 1));
        copy(false, 0, own, 8);
        memory().copy(false, 0, new Bytes(own), 0, bytes, ends::add);
        for (int i = 0; i < polls; i++) {
            networks.forEach(network -> network.poll(0));
        }
        networks.get(0).drop(1);
        while (ends.size() < 2) {
            assertThat(Thread.currentThread().isInterrupted()).as("out of time").isFalse();
            near.poll();
        }

        own.fill((byte) 0);
        for (int i = 0; i < 1000; i++) {
            far.poll();
            near.poll();
        }
        assertThat(own.mismatch(arena.allocate(bytes))).isEqualTo(-1);
    }

    @Test
    void thePoolsMemoryIsFreedOnlyOnceNoPeerCanReachIt() {
        near.registrar().whenOutOfReach(() -> ends.add(true));
        assertThat(ends).isEmpty();
        near.close();
        near.registrar().whenOutOfReach(() -> ends.add(true));
        assertThat(ends).hasSize(2);
    }

    /** The JVM finds a null pointer by SIGSEGV. */
    @Test
    void theJvmKeepsItsSignals() {
        int[][] rows = new int[1][];
        assertThatNullPointerException().isThrownBy(() -> rows[0][0]++);
    }

    private static long openDescriptors() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }

    private void connect() throws IOException {
        adopt(Streams.plain(), far);
        pollUntil(() -> memory() != null && networks.get(1).link(0).peerMemory() != null);
    }

    private void adopt(List<? extends SocketStream> sockets, Fabric ofRank1) {
        for (int rank = 0; rank < 2; rank++) {
            SharedMemory none = new SharedMemory("test", rank, List.of(rank));
            HostNetwork network = new HostNetwork(rank, Map.of(), none, rank == 0 ? near : ofRank1, _ -> true);
            Inbox inbox = inboxes.get(rank);
            network.listen(_ -> inbox);
            network.adopt(1 - rank, sockets.get(rank));
            networks.add(network);
        }
    }

    private Link link() {
        return networks.get(0).link(1);
    }

    private PeerMemory.Far memory() {
        return (PeerMemory.Far) link().peerMemory();
    }

    private Inbox.Delivered send(int number) {
        Inbox.Delivered frame = Inbox.Delivered.sample(number, number * 997 % 20_000);
        pollUntil(() -> link().offer(frame.header(), frame.data(), 0, frame.length()));
        link().flush();
        return frame;
    }

    private MemorySegment registered(Fabric fabric, long regions) {
        MemorySegment memory = arena.allocate(regions * REGION_BYTES, 4096);
        for (long at = 0; at < memory.byteSize(); at += REGION_BYTES) {
            fabric.registrar().register(at, memory.asSlice(at, REGION_BYTES));
        }
        return memory;
    }

    private void copy(boolean writes, long address, MemorySegment own, int length) {
        int before = ends.size();
        memory().copy(writes, address, new Bytes(own), 1, length, ends::add);
        pollUntil(() -> ends.size() > before);
    }

    private void pollUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).as("out of time").isFalse();
            networks.forEach(network -> network.poll(0));
        }
    }
}
