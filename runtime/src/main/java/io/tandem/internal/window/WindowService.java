package io.tandem.internal.window;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Span;
import io.tandem.Window;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Frame;
import io.tandem.transport.internal.PeerMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes a session's windows, and holds the protocols that they share. */
public final class WindowService {
    private static final int FACTS_PER_PART = 4;

    private final Engine engine;
    private final OriginProtocol origin;
    private final TargetProtocol target = new TargetProtocol();
    private final LockProtocol locks;
    private final AtomicInteger lastWindowId = new AtomicInteger();

    public WindowService(Engine engine) {
        this.engine = engine;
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
        PoolBuffer buffer = parent.session().pool().acquire(count * type.byteSize());
        buffer.segment().fill((byte) 0);
        return open(parent, MemorySpan.of(buffer.span(type)), buffer::close);
    }

    OriginProtocol origin() {
        return origin;
    }

    LockProtocol locks() {
        return locks;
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
            return new OpenWindow(this, ranks, memory, introduce(ranks, id, memory), free);
        } catch (RuntimeException e) {
            free.run();
            throw e;
        }
    }

    private List<Part> introduce(Communicator ranks, int id, MemorySpan memory) {
        long[] own = {id, memory.byteSize(), Math.max(1, memory.layout().byteSize()), poolAddressOf(memory)};
        long[] all = new long[FACTS_PER_PART * ranks.size()];
        ranks.allgather(Span.of(own), Span.of(all));
        List<Part> parts = new ArrayList<>();
        for (int member = 0; member < ranks.size(); member++) {
            int at = FACTS_PER_PART * member;
            parts.add(new Part(
                    member, ranks.group().worldRank(member), (int) all[at], all[at + 1], all[at + 2], all[at + 3]));
        }
        return List.copyOf(parts);
    }

    /** All ranks that have mapped this rank's pool reach it by the same addresses. */
    private long poolAddressOf(MemorySpan memory) {
        for (int rank = 0; rank < engine.size(); rank++) {
            PeerMemory mapped = engine.peer(rank).link().peerMemory();
            if (mapped != null) {
                return mapped.addressOf(memory);
            }
        }
        return PeerMemory.NO_ADDRESS;
    }
}
