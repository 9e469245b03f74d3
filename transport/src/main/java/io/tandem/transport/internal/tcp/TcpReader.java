package io.tandem.transport.internal.tcp;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of a TCP link. It reads into a chunk that all links share, except that the rest of a large payload is
 * read straight into the memory that it is meant for.
 */
final class TcpReader {
    /** Below this, copying costs less than the extra read that a direct one takes. */
    private static final int DIRECT_BYTES = 32 * 1024;

    /** A direct payload is likely followed by another, so little is read with its header. */
    private static final int AFTER_DIRECT_BYTES = 1024;

    private static final int READS_PER_POLL = 4;

    private final SocketStream stream;
    private final TcpLinks links;
    private final Staging.Chunk shared;
    private final Lookahead lookahead;
    private final Trickle trickle = new Trickle();
    private final Views views = new Views();
    private @Nullable Receiver receiver;
    private @Nullable FrameDecoder decoder;
    private @Nullable UncheckedIOException failedWrite;
    private boolean direct;
    private @Nullable IOException failedRead;
    private String endCause = "it closed the connection";

    TcpReader(SocketStream stream, TcpLinks links, Staging.Chunk shared, Lookahead lookahead) {
        this.lookahead = lookahead;
        this.stream = stream;
        this.links = links;
        this.shared = shared;
    }

    /** Names who gets the frames; with null, they are dropped. */
    void listen(@Nullable Receiver receiver) {
        this.receiver = receiver;
        decoder = receiver == null ? null : new FrameDecoder(receiver);
    }

    /** See {@link Link#peek}. A socket's end or failure is left for {@link #read} to report. */
    @Nullable
    Header peek(int looks) {
        if (decoder == null || !decoder.isBetweenFrames() || failedRead != null) {
            return Header.OBSTACLE;
        }
        links.notePeek();
        try {
            return lookahead.peek(looks);
        } catch (IOException e) {
            failedRead = e;
            return Header.OBSTACLE;
        }
    }

    void take(Payload into, long offset) {
        lookahead.take(into, offset);
    }

    /** Returns whether something has been read of which the selector knows nothing. */
    boolean hasLeftovers() {
        return !lookahead.isEmpty() || stream.hasReadAhead() || failedRead != null;
    }

    /** Delivers some of what has arrived. Returns false at the end of the stream. */
    boolean read() throws IOException {
        if (!lookahead.isEmpty()) {
            links.noteRead();
            lookahead.drainTo(decoder);
        }
        if (failedRead != null) {
            throw failedRead;
        }
        for (int i = 0; i < READS_PER_POLL || stream.hasReadAhead(); i++) {
            Sink sink = decoder == null ? null : decoder.sink();
            MemorySegment target = sink != null && sink.wanted() >= DIRECT_BYTES ? sink.offHeapTarget() : null;
            ByteBuffer room = sink != null && target != null
                    ? views.of(target, sink.offset(), (int) sink.wanted())
                    : shared.view().clear().limit(direct ? AFTER_DIRECT_BYTES : Staging.CHUNK_BYTES);
            int length = stream.read(room);
            if (length == 0 && failedWrite != null) {
                throw failedWrite;
            }
            if (length <= 0) {
                return length == 0;
            }
            direct = target != null;
            deliver(length);
            if (room.hasRemaining()) {
                break;
            }
        }
        return true;
    }

    /** If the socket turns out to be sound, the fault is this rank's own and not the link's. */
    void failWhenDrained(IOException cause) {
        failedWrite = new UncheckedIOException("a write to a socket failed: " + cause.getMessage(), cause);
    }

    /** Before a sleep: returns for how long there is no point in reading, or 0. */
    long napNs() {
        int missingBytes = decoder == null ? 0 : decoder.missingBytes();
        if (missingBytes == 0) {
            trickle.ended();
            return 0;
        }
        try {
            // Both leave a margin for a pace that picks up.
            int roomBytes = stream.socket().getOption(StandardSocketOptions.SO_RCVBUF) / 2;
            return trickle.napNs(System.nanoTime(), Math.min(missingBytes / 4 * 3, roomBytes));
        } catch (IOException closed) {
            return 0;
        }
    }

    private void deliver(int length) throws IOException {
        links.noteRead();
        trickle.arrived(length);
        if (decoder == null) {
            return;
        }
        if (direct) {
            Objects.requireNonNull(decoder.sink()).advance(length);
            decoder.payloadArrived(length);
        } else {
            decoder.accept(shared.memory(), 0, length);
        }
    }

    /** Notes why the link is about to end. */
    void failed(Throwable cause) {
        if (cause instanceof IOException) {
            endCause = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        } else {
            links.noteFault(cause);
            listen(null);
        }
    }

    void ended() {
        Receiver last = receiver;
        listen(null);
        links.noteRead();
        if (last != null) {
            last.linkEnded(endCause);
        }
    }
}
