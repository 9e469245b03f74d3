package io.tandem.transport.internal.tcp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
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

    /** The same memory as Tandem, a socket and Netty see it. Netty releases what it is given, so retain it first. */
    record Chunk(MemorySegment memory, ByteBuffer view, ByteBuf buffer) {}

    Chunk take() {
        if (!free.isEmpty()) {
            return free.pop();
        }
        MemorySegment memory = arena.allocate(CHUNK_BYTES, 64);
        return new Chunk(memory, memory.asByteBuffer(), wrap(memory));
    }

    void giveBack(Chunk chunk) {
        free.push(chunk);
    }

    /** Returns a buffer over off-heap memory, all readable. Releasing it frees nothing. */
    static ByteBuf wrap(MemorySegment memory) {
        return Unpooled.wrappedBuffer(memory.asByteBuffer());
    }

    @Override
    public void close() {
        arena.close();
    }
}
