package io.tandem.transport.internal.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.memory.CLibrary;
import io.tandem.transport.internal.memory.Scopes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A peer's ordinary off-heap memory, which Linux copies to and from for a process that may debug the peer. An address is
 * a pointer in its owner's process. Both ends of a copy must have one.
 */
final class ProcessMemory implements PeerMemory.Near {
    /** Two {@code struct iovec}, this process's and the peer's: an address and a length each. */
    private static final int VECTOR_BYTES = 2 * Long.BYTES;

    private static final int NO_SUCH_PROCESS = 3;
    private static final int BAD_ADDRESS = 14;

    private static final class Kernel {
        static final @Nullable MemorySegment READ = CLibrary.find("process_vm_readv");
        static final @Nullable MemorySegment WRITE = CLibrary.find("process_vm_writev");

        private Kernel() {}
    }

    private final RankFile.Owner peer;
    private final AccessGate peerGate;
    private final ByteBuffer vectors =
            ByteBuffer.allocateDirect(2 * VECTOR_BYTES).order(ByteOrder.nativeOrder());
    private final long vectorsAddress = MemorySegment.ofBuffer(vectors).address();
    private boolean probed;
    private boolean reachable;

    ProcessMemory(RankFile.Owner peer, AccessGate peerGate) {
        this.peer = peer;
        this.peerGate = peerGate;
    }

    @Override
    public long addressOf(Payload data) {
        MemorySegment memory = data.contiguous();
        return memory != null && memory.isNative() && Scopes.isNeverClosed(memory) && isReachable()
                ? memory.address()
                : NO_ADDRESS;
    }

    @Override
    public boolean read(long address, Payload into, long offset, long length) {
        return copy(Kernel.READ, address, into, offset, length);
    }

    @Override
    public boolean write(long address, Payload data, long offset, long length) {
        return copy(Kernel.WRITE, address, data, offset, length);
    }

    /** The kernel may refuse, and in another namespace the peer's process id means another process. */
    private boolean isReachable() {
        if (!probed) {
            probed = true;
            MemorySegment mark = Arena.ofAuto().allocate(JAVA_LONG);
            reachable = Kernel.READ != null
                    && Kernel.WRITE != null
                    && read(peer.markAddress(), new Bytes(mark), 0, Long.BYTES)
                    && mark.get(JAVA_LONG, 0) == peer.mark();
        }
        return reachable;
    }

    private boolean copy(@Nullable MemorySegment function, long address, Payload data, long offset, long length) {
        MemorySegment local = Objects.requireNonNull(data.contiguous());
        if (!local.isNative() || !Scopes.isNeverClosed(local)) {
            throw new IllegalStateException("the kernel cannot copy " + data + ", which has no address");
        }
        Objects.checkFromIndexSize(offset, length, local.byteSize());
        vectors.clear()
                .putLong(local.address() + offset)
                .putLong(length)
                .putLong(address)
                .putLong(length);
        if (!peerGate.enter()) {
            return false;
        }
        try {
            long remote = vectorsAddress + VECTOR_BYTES;
            long copied = CLibrary.call(Objects.requireNonNull(function), peer.pid(), vectorsAddress, 1, remote, 1, 0);
            return copied == length || (reachable && repeatForTheCause(function, length));
        } finally {
            peerGate.leave();
            Reference.reachabilityFence(local);
        }
    }

    /** Returns false if the peer has died, which the job hears of anyway. Any other refusal must not pass unnoticed. */
    private boolean repeatForTheCause(MemorySegment function, long length) {
        CLibrary.Outcome outcome =
                CLibrary.callWithErrno(function, peer.pid(), vectorsAddress, 1, vectorsAddress + VECTOR_BYTES, 1, 0);
        if (outcome.result() == length) {
            return true;
        }
        int errno = outcome.result() < 0 ? outcome.errno() : BAD_ADDRESS;
        if (errno == NO_SUCH_PROCESS) {
            return false;
        }
        throw new IllegalStateException("the kernel refused to copy a message to or from process " + peer.pid() + ": "
                + (errno == BAD_ADDRESS
                        ? "a buffer is not all there, as when a mapped file has shrunk"
                        : "errno " + errno));
    }
}
