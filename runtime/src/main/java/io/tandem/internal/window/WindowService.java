package io.tandem.internal.window;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.Window;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.transport.internal.PeerMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes a session's windows, and holds the protocols that they share. */
public final class WindowService {
    private static final int FACTS_PER_PART = 6;

    private final Engine engine;
    private final OriginProtocol origin;
    private final TargetProtocol target;
    private final LockProtocol locks;
    private final AtomicInteger lastWindowId = new AtomicInteger();

    public WindowService(Engine engine) {
        this.engine = engine;
        this.target = new TargetProtocol(engine);
        this.origin = new OriginProtocol(engine);
        this.locks = new LockProtocol(engine);
        engine.serve(origin, Frame.ANSWER);
        engine.serve(target, Frame.ACCESS);
        engine.serve(locks, Frame.LOCK, Frame.GRANT, Frame.UNLOCK);
    }

    public Window create(Communicator parent, Span span) {
        MemorySpan memory = Buffers.shared(Buffers.target(span, "createWindow"), "createWindow");
        memory.retain();
        return open(parent, memory, memory::release);
    }

    public Window allocate(Communicator parent, ElementType type, long count) {
        if (count < 0 || count > Long.MAX_VALUE / type.byteSize()) {
            throw new IllegalArgumentException("allocateWindow cannot allocate " + count + " elements of " + type);
        }
        PoolBuffer buffer = acquireTogether(parent, count * type.byteSize());
        buffer.segment().fill((byte) 0);
        return open(parent, MemorySpan.of(buffer.span(type)), buffer::close);
    }

    OriginProtocol origin() {
        return origin;
    }

    LockProtocol locks() {
        return locks;
    }

    /** Fails on every rank if one finds no room, since the others would otherwise wait for it. */
    private static PoolBuffer acquireTogether(Communicator ranks, long bytes) {
        PoolBuffer buffer;
        try {
            buffer = ranks.session().pool().acquire(bytes);
        } catch (TandemException exhausted) {
            firstWithoutRoom(ranks, false);
            throw exhausted;
        }
        try {
            int lacking = firstWithoutRoom(ranks, true);
            if (lacking < ranks.size()) {
                throw new TandemException(
                        TandemException.Reason.POOL_EXHAUSTED,
                        "allocateWindow failed: the part of rank " + lacking + " would take its pool past the limit."
                                + " Close buffers there, or raise TANDEM_POOL_LIMIT or SessionBuilder.poolLimit");
            }
            return buffer;
        } catch (RuntimeException e) {
            buffer.close();
            throw e;
        }
    }

    /** Returns the number of ranks if all have room. */
    private static int firstWithoutRoom(Communicator ranks, boolean hasRoom) {
        int[] first = {hasRoom ? ranks.size() : ranks.rank()};
        ranks.allreduce(Span.of(first), Reduction.MIN);
        return first[0];
    }

    private Window open(Communicator parent, MemorySpan memory, Runnable releaseMemory) {
        int id = lastWindowId.incrementAndGet();
        Errand.start(engine, () -> {
            target.expose(id, memory);
            locks.open(id);
        });
        Runnable free = () -> {
            Errand.run(engine, () -> {
                target.withdraw(id);
                locks.close(id);
            });
            releaseMemory.run();
        };
        try {
            Communicator ranks = parent.duplicate();
            return new OpenWindow(this, ranks, memory, introduceOrClose(parent, ranks, id, memory), free);
        } catch (RuntimeException e) {
            free.run();
            throw e;
        }
    }

    /** After a death all ranks must fail or none, since a rank that fails takes back memory whose address it has told. */
    private List<Part> introduceOrClose(Communicator parent, Communicator ranks, int id, MemorySpan memory) {
        List<Part> parts = List.of();
        TandemException failure = null;
        try {
            parts = introduce(parent, id, memory);
        } catch (TandemException e) {
            failure = e;
        }
        if (engine.survives() ? ranks.agree(!parts.isEmpty()) : !parts.isEmpty()) {
            return parts;
        }
        ranks.close();
        throw failure != null
                ? failure
                : new TandemException(TandemException.Reason.PEER_FAILED, "another rank could not make the window");
    }

    @SuppressWarnings("EnumOrdinal") // All ranks of a job run the same version.
    private List<Part> introduce(Communicator ranks, int id, MemorySpan memory) {
        ElementType type = Objects.requireNonNullElse(memory.elementType(), ElementType.BYTE);
        long[] own = {
            id,
            memory.byteSize(),
            Math.max(1, memory.layout().byteSize()),
            type.ordinal(),
            addressOf(memory, false),
            addressOf(memory, true)
        };
        long[] all = new long[FACTS_PER_PART * ranks.size()];
        ranks.allgather(Span.of(own), Span.of(all));
        List<Part> parts = new ArrayList<>();
        for (int member = 0; member < ranks.size(); member++) {
            int at = FACTS_PER_PART * member;
            parts.add(new Part(
                    member,
                    ranks.group().worldRank(member),
                    (int) all[at],
                    all[at + 1],
                    all[at + 2],
                    ElementType.values()[(int) all[at + 3]],
                    all[at + 4],
                    all[at + 5]));
        }
        return List.copyOf(parts);
    }

    /** All ranks that have mapped this rank's pool reach it by the same addresses, and so do all that are far. */
    private long addressOf(MemorySpan memory, boolean far) {
        for (int rank = 0; rank < engine.size(); rank++) {
            Peer peer = engine.peers().find(rank);
            PeerMemory mapped = peer == null ? null : peer.link().peerMemory();
            if (mapped != null && (mapped instanceof PeerMemory.Far) == far) {
                return mapped.addressOf(memory);
            }
        }
        return PeerMemory.NO_ADDRESS;
    }
}
