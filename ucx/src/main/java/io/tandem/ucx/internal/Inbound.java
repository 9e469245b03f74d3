package io.tandem.ucx.internal;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.tcp.FrameDecoder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The receiving end of a link. Messages wait in UCX until it takes them, one at a time, so an idle link holds no memory. */
final class Inbound {
    private final Worker worker;
    private final Staging staging;
    private final int peer;
    private final Header header = new Header();
    private Staging.@Nullable Chunk chunk;
    private int start;
    private int end;
    private @Nullable String fault;

    Inbound(Worker worker, Staging staging, int peer) {
        this.worker = worker;
        this.staging = staging;
        this.peer = peer;
    }

    /** Returns the next frame's header, if all of its message is here. */
    @Nullable
    Header next() {
        Staging.Chunk held = chunk != null ? chunk : claim();
        if (held == null || (held.request != Ucp.OK && !hasArrived(held))) {
            return null;
        }
        if (end - start >= Header.BYTES) {
            FrameDecoder.decode(held.view, start, header);
            if (header.length >= 0 && header.length <= end - start - Header.BYTES) {
                return header;
            }
        }
        fault = "a message from it ends in the middle of a frame";
        return null;
    }

    /** Copies the payload of the frame that {@link #next} gave. */
    void take(Payload into, long offset) {
        into.unpack(offset, Objects.requireNonNull(chunk).memory, (long) start + Header.BYTES, header.length);
        pass();
    }

    /** Hands over the frame that {@link #next} gave. */
    void deliver(Receiver receiver) {
        receiver.beginFrame(header, header.length)
                .accept(Objects.requireNonNull(chunk).memory, (long) start + Header.BYTES, header.length);
        pass();
        receiver.endFrame(header, header.length);
    }

    /** Returns whether it holds a message, of which the worker's probe no longer tells. */
    boolean isBusy() {
        return chunk != null;
    }

    /** Returns why it can go no further, if it cannot. */
    @Nullable
    String fault() {
        return fault;
    }

    /** UCX may yet write to the chunk of a message that has not ended, so that one is never used again. */
    void close() {
        if (chunk != null && chunk.request == Ucp.OK) {
            staging.giveBack(chunk);
        } else if (chunk != null) {
            Ucp.forget(chunk.request);
        }
        chunk = null;
    }

    private Staging.@Nullable Chunk claim() {
        long message = worker.claim(peer);
        if (message == Worker.NO_MESSAGE) {
            return null;
        }
        Staging.Chunk taken = staging.take();
        start = 0;
        end = (int) Math.min(worker.claimedBytes(), Staging.CHUNK_BYTES);
        taken.request = worker.receive(message, taken.address, end);
        chunk = taken;
        return taken;
    }

    private boolean hasArrived(Staging.Chunk held) {
        int status = Ucp.statusOf(held.request);
        if (status != Ucp.IN_PROGRESS) {
            held.request = status;
        }
        if (status < 0) {
            fault = "UCX reports \"" + Ucp.describe(status) + "\" for a message from it";
        }
        return status == Ucp.OK;
    }

    private void pass() {
        start += Header.BYTES + header.length;
        if (start == end) {
            staging.giveBack(Objects.requireNonNull(chunk));
            chunk = null;
        }
    }
}
