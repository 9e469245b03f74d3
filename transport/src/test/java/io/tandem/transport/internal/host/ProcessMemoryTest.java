package io.tandem.transport.internal.host;

import static io.tandem.transport.internal.PeerMemory.NO_ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.transport.internal.Bytes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The peer is this very process, which the kernel always lets it reach. */
@EnabledOnOs(OS.LINUX)
class ProcessMemoryTest {
    private static final long MARK = 0x1234_5678_9ABCL;

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment mark = arena.allocateFrom(JAVA_LONG, MARK);
    private final AccessGate gate = new AccessGate(arena.allocate(JAVA_LONG), arena.allocate(JAVA_LONG), 1);
    private final ProcessMemory memory = peerWithMark(MARK);

    @Test
    void copiesTheRangeAndNothingElseBothWays() {
        Bytes ours = bytes(1, 2, 3, 4);
        Bytes theirs = bytes(5, 6, 7, 8);

        assertThat(memory.write(memory.addressOf(theirs), ours, 1, 2)).isTrue();
        assertThat(memory.read(memory.addressOf(theirs) + 3, ours, 0, 1)).isTrue();

        assertThat(theirs.contiguous().toArray(JAVA_BYTE)).containsExactly(2, 3, 7, 8);
        assertThat(ours.contiguous().toArray(JAVA_BYTE)).containsExactly(8, 2, 3, 4);
    }

    @Test
    void onlyMemoryThatNobodyCanFreeHasAnAddress() {
        MemorySegment direct = MemorySegment.ofBuffer(ByteBuffer.allocateDirect(8));
        assertThat(memory.addressOf(new Bytes(direct))).isEqualTo(direct.address());
        assertThat(memory.addressOf(Bytes.of(new byte[8]))).isEqualTo(NO_ADDRESS);
        try (Arena shared = Arena.ofShared()) {
            MemorySegment closeable = shared.allocate(8);
            assertThat(memory.addressOf(new Bytes(closeable))).isEqualTo(NO_ADDRESS);
            assertThat(memory.addressOf(new Bytes(MemorySegment.ofBuffer(closeable.asByteBuffer()))))
                    .isEqualTo(NO_ADDRESS);
        }
    }

    @Test
    void anotherProcessWithThePeersIdIsNotUsed() {
        assertThat(peerWithMark(MARK + 1).addressOf(bytes(1))).isEqualTo(NO_ADDRESS);
    }

    @Test
    void nothingIsCopiedOnceThePeerHasWithdrawnItsMemory() {
        Bytes theirs = bytes(5);
        long address = memory.addressOf(theirs);
        assertThat(gate.shut()).isTrue();

        assertThat(memory.write(address, bytes(1), 0, 1)).isFalse();
        assertThat(theirs.contiguous().toArray(JAVA_BYTE)).containsExactly(5);
    }

    @Test
    void aRefusalByTheKernelIsNotTakenForAWithdrawal() {
        Bytes ours = bytes(1);
        assertThat(memory.addressOf(ours)).isNotEqualTo(NO_ADDRESS);
        long unmapped = 8;

        assertThatThrownBy(() -> memory.write(unmapped, ours, 0, 1)).hasMessageContaining("a buffer is not all there");
    }

    private ProcessMemory peerWithMark(long expected) {
        return new ProcessMemory(new RankFile.Owner(ProcessHandle.current().pid(), expected, mark.address()), gate);
    }

    private Bytes bytes(int... values) {
        MemorySegment segment = arena.allocate(values.length);
        for (int i = 0; i < values.length; i++) {
            segment.set(JAVA_BYTE, i, (byte) values[i]);
        }
        return new Bytes(segment);
    }
}
