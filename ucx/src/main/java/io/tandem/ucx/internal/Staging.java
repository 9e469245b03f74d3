package io.tandem.ucx.internal;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.tcp.FrameDecoder;
import io.tandem.transport.internal.tcp.TcpLink;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Registered buffers for frames, and for memory that is not registered. A link holds one only while it is in flight. */
final class Staging {
    /** As on a socket, since a frame may be cut before its link has moved over. */
    static final int PAYLOAD_BYTES = TcpLink.EAGER_BYTES;

    static final int CHUNK_BYTES = Header.BYTES + PAYLOAD_BYTES;

    private static final long PAGE_BYTES = 4096;

    private final Context context;
    private final Arena arena = Arena.ofShared();
    private final List<Chunk> all = new ArrayList<>();
    private final ArrayDeque<Chunk> idle = new ArrayDeque<>();

    static final class Chunk {
        final MemorySegment memory;
        final ByteBuffer view;
        final long address;
        final long registration;

        /** What UCX is doing with it. */
        long request;

        private Chunk(MemorySegment memory, long registration) {
            this.memory = memory;
            this.view = memory.asByteBuffer().order(FrameDecoder.ORDER);
            this.address = memory.address();
            this.registration = registration;
        }
    }

    Staging(Context context) {
        this.context = context;
    }

    Chunk take() {
        return idle.isEmpty() ? grow() : idle.pop();
    }

    void giveBack(Chunk chunk) {
        idle.push(chunk);
    }

    /** Comes after the worker's end. */
    void close() {
        all.forEach(chunk -> context.deregister(chunk.registration));
        arena.close();
    }

    private Chunk grow() {
        MemorySegment memory = arena.allocate(CHUNK_BYTES, PAGE_BYTES);
        all.add(new Chunk(memory, context.register(memory)));
        return all.getLast();
    }
}
