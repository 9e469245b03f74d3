package io.tandem.transport.internal.tcp;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/**
 * The off-heap chunks through which headers, small payloads and heap data reach a socket. A link holds one only while
 * it has unwritten frames, so there are never more than links, and usually one.
 */
final class Staging implements AutoCloseable {
    static final int PAYLOAD_BYTES = 256 * 1024;
    /** Leaves room for headers and small frames around a full payload. */
    static final int CHUNK_BYTES = PAYLOAD_BYTES + 4096;

    private final Arena arena = Arena.ofShared();
    private final ArrayDeque<Chunk> free = new ArrayDeque<>();

    /** The same memory as a payload and a socket see it. */
    record Chunk(MemorySegment memory, ByteBuffer view) {}

    Chunk take() {
        if (!free.isEmpty()) {
            return free.pop();
        }
        MemorySegment memory = arena.allocate(CHUNK_BYTES, 64);
        return new Chunk(memory, memory.asByteBuffer().order(FrameDecoder.ORDER));
    }

    void giveBack(Chunk chunk) {
        free.push(chunk);
    }

    @Override
    public void close() {
        arena.close();
    }
}
