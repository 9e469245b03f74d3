package io.tandem.ucx.internal;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.tcp.FrameDecoder;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The sending end of a link. Whole frames gather in a chunk, which leaves as one message while the next is filled. */
final class Outbound {
    private static final int MOST_IN_FLIGHT = 4;

    private final Worker worker;
    private final Endpoint endpoint;
    private final Staging staging;
    private final ArrayDeque<Staging.Chunk> inFlight = new ArrayDeque<>();
    private Staging.@Nullable Chunk filling;
    private int filledBytes;

    Outbound(Worker worker, Endpoint endpoint, Staging staging) {
        this.worker = worker;
        this.endpoint = endpoint;
        this.staging = staging;
    }

    boolean offer(Header header, Payload data, long offset, int length) {
        if (filledBytes + Header.BYTES + length > Staging.CHUNK_BYTES) {
            send();
        }
        Staging.Chunk chunk = filling;
        if (chunk == null) {
            if (!hasInFlightAtMost(MOST_IN_FLIGHT - 1)) {
                return false;
            }
            chunk = staging.take();
            filling = chunk;
        }
        FrameDecoder.encode(header, length, chunk.view, filledBytes);
        if (length > 0) {
            data.pack(offset, chunk.memory, (long) filledBytes + Header.BYTES, length);
        }
        filledBytes += Header.BYTES + length;
        return true;
    }

    boolean flush() {
        send();
        return hasInFlightAtMost(0);
    }

    boolean isIdle() {
        return inFlight.isEmpty();
    }

    /** Takes back the chunks that have left, and returns how many. */
    int reap() {
        int count = 0;
        for (; !inFlight.isEmpty() && endpoint.isDone(inFlight.element().request); count++) {
            staging.giveBack(inFlight.remove());
        }
        return count;
    }

    /** Comes after the endpoint's end. */
    void close() {
        reap();
        inFlight.forEach(chunk -> Ucp.forget(chunk.request));
        inFlight.clear();
        if (filling != null) {
            staging.giveBack(filling);
            filling = null;
        }
    }

    private void send() {
        Staging.Chunk chunk = filling;
        if (chunk == null) {
            return;
        }
        chunk.request = endpoint.send(chunk.address, filledBytes, chunk.registration);
        filling = null;
        filledBytes = 0;
        if (chunk.request == Ucp.OK) {
            staging.giveBack(chunk);
        } else {
            inFlight.add(chunk);
        }
    }

    /** After a failure nothing counts as sent, and the frames wait for the link's end. */
    private boolean hasInFlightAtMost(int chunks) {
        if (inFlight.size() > chunks) {
            worker.progress();
            reap();
        }
        return inFlight.size() <= chunks && !endpoint.hasFailed();
    }
}
