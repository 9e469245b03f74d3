package io.tandem.internal.window;

import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Perishable;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.internal.reduce.Reducer;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The target's half of one-sided access; {@link OriginProtocol} shows the frames. It checks each piece again. Updates are
 * atomic because only this engine makes them, whichever links they come by.
 */
final class TargetProtocol implements Protocol {
    static final long SERVED = 0;
    static final long NO_SUCH_WINDOW = 1;
    static final long OUT_OF_BOUNDS = 2;

    private final Int2ObjectHashMap<MemorySpan> windows = new Int2ObjectHashMap<>();
    private final Int2ObjectHashMap<Bytes> operandsByOrigin = new Int2ObjectHashMap<>();
    private final Reducer reducer = new Reducer();
    private final Header answer = new Header();

    private final Engine engine;

    TargetProtocol(Engine engine) {
        this.engine = engine;
    }

    void expose(int windowId, MemorySpan memory) {
        windows.put(windowId, memory);
        engine.countWindows(1);
    }

    void withdraw(int windowId) {
        if (windows.remove(windowId) != null) {
            engine.countWindows(-1);
        }
    }

    @Override
    public void begin(Peer peer, Frame access, Header header, int payloadBytes) {
        Payload memory = memoryFor(header);
        if (memory != null && AccessKind.of(header) == AccessKind.PUT) {
            peer.sink().aim(Perishable.guard(memory), header.second, header.third);
        } else if (memory != null && payloadBytes > 0) {
            peer.sink().aim(operandOf(peer), 0, payloadBytes);
        }
    }

    @Override
    public void end(Peer peer, Frame access, Header header, int payloadBytes) {
        Payload memory = memoryFor(header);
        if (memory == null) {
            Payload window = windowOf(header);
            long verdict = window == null ? NO_SUCH_WINDOW : OUT_OF_BOUNDS;
            answer.set(Frame.ANSWER.type(), verdict, window == null ? 0 : window.byteSize(), 0);
            peer.outbox().stream(answer, Bytes.NONE, 0, 0, null);
            return;
        }
        AccessKind kind = AccessKind.of(header);
        answer.set(Frame.ANSWER.type(), SERVED, 0, 0);
        if (kind == AccessKind.GET) {
            peer.outbox().stream(answer, memory, header.second, header.third, null);
        } else {
            Bytes previous = kind == AccessKind.PUT ? Bytes.NONE : update(kind, memory, header, operandOf(peer));
            peer.outbox().stream(answer, previous, 0, previous.byteSize(), null);
        }
    }

    /** Returns what the memory held before, if the origin wants it. */
    private Bytes update(AccessKind kind, Payload memory, Header header, Bytes operand) {
        long offset = header.second;
        int length = (int) header.third;
        Bytes previous = kind.fetches() ? Bytes.of(new byte[length]) : Bytes.NONE;
        memory.pack(offset, previous.contiguous(), 0, previous.byteSize());
        Reduction reduction = AccessKind.reductionOf(header);
        if (kind == AccessKind.COMPARE_AND_SWAP) {
            if (MemorySegment.mismatch(previous.contiguous(), 0, length, operand.contiguous(), 0, length) < 0) {
                memory.unpack(offset, operand.contiguous(), length, length);
            }
        } else if (!reduction.equals(Reduction.KEEP)) {
            Layout layout = Layout.of(AccessKind.typeOf(header));
            reducer.reduce(reduction, layout, memory, offset, operand, 0, memory, offset, length);
        }
        return previous;
    }

    /** Returns the window that a piece is for, if it exists and holds all of the piece. */
    private @Nullable Payload memoryFor(Header header) {
        Payload memory = windowOf(header);
        boolean fits = memory != null
                && header.second >= 0
                && header.third >= 0
                && header.third <= memory.byteSize() - header.second
                && (header.third <= AccessKind.ATOMIC_PIECE_BYTES
                        || !AccessKind.of(header).isAtomic());
        return fits ? memory : null;
    }

    private @Nullable Payload windowOf(Header header) {
        MemorySpan memory = windows.get((int) header.first);
        return memory != null && memory.isAlive() ? memory : null;
    }

    private Bytes operandOf(Peer origin) {
        return operandsByOrigin.computeIfAbsent(origin.rank(), _ -> Bytes.of(new byte[AccessKind.ATOMIC_PIECE_BYTES]));
    }
}
