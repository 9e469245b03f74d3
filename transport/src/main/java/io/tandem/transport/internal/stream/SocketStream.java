package io.tandem.transport.internal.stream;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** The bytes of a connection, unencrypted. One thread may read while another writes. */
public sealed class SocketStream implements ReadableByteChannel permits TlsStream {
    private final SocketChannel socket;
    private final @Nullable ByteBuffer[] gathered = new ByteBuffer[2];

    public SocketStream(SocketChannel socket) {
        this.socket = socket;
    }

    public final SocketChannel socket() {
        return socket;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        return socket.read(target);
    }

    /** Returns whether a read would give bytes that have left the socket, so that no selector knows of them. */
    public boolean hasReadAhead() {
        return false;
    }

    /** Returns whether the kernel has taken everything. If not, call again with the same buffer, even if it is empty. */
    public boolean write(ByteBuffer source) throws IOException {
        socket.write(source);
        return !source.hasRemaining();
    }

    /** Writes two buffers as one. */
    public boolean write(ByteBuffer first, ByteBuffer second) throws IOException {
        gathered[0] = first;
        gathered[1] = second;
        socket.write(gathered);
        gathered[1] = null;
        return !second.hasRemaining();
    }

    @Override
    public final boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    public final void close() throws IOException {
        socket.close();
    }
}
