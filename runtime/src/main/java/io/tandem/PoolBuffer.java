package io.tandem;

import io.netty.buffer.ByteBuf;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/**
 * Memory on loan from a {@link BufferPool}. After {@link #close}, asking for a view throws {@link IllegalStateException},
 * and so does using any of its spans.
 *
 * <p>The segment and the byte buffers are raw views that know nothing of the loan. Using one after close cannot crash
 * the JVM, but may touch the next borrower's data. So communicate through {@link #span}.
 */
public interface PoolBuffer extends AutoCloseable {
    /** Returns the size that was asked for. */
    long byteSize();

    /** Returns the whole buffer as values of {@code type}, of which it must hold a whole number. */
    Span span(ElementType type);

    /** Returns the memory, which any thread may use. */
    MemorySegment segment();

    /** Returns a new direct view in native byte order. The buffer must be smaller than 2 GiB. */
    ByteBuffer byteBuffer();

    /**
     * Returns a new direct view for Netty, with all its bytes readable; {@code clear()} makes them writable. Releasing it
     * does not end the loan. It is big-endian, as all of Netty's are. The buffer must be smaller than 2 GiB.
     *
     * <p>This method alone needs {@code io.netty:netty-buffer}, 4.1 or 4.2, on the class path.
     */
    ByteBuf byteBuf();

    /** Gives the memory back, as soon as the requests that use its spans are done. Closing twice does nothing. */
    @Override
    void close();
}
