package mpi;

import io.tandem.PointToPoint;
import io.tandem.Session;
import io.tandem.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Buffered sends. Each sends a copy of its data, and the attached buffer's length bounds the copies still under way. They
 * do not lie in the buffer itself, so none is refused for want of a gap between the others.
 */
final class AttachedBuffer {
    private record Copy(io.tandem.Request request, long bytes) {}

    /** Open MPI sends up to about this much without the buffer, so programs that attach too little or none work there. */
    private static final int SHORT_MESSAGE_BYTES = 4096;

    private static final Deque<Copy> UNDER_WAY = new ArrayDeque<>();
    private static byte @Nullable [] attached;
    private static long usedBytes;

    private AttachedBuffer() {}

    static synchronized void attach(byte @Nullable [] buffer) {
        if (buffer == null || attached != null) {
            throw new Fault(MPI.ERR_BUFFER, buffer == null ? "the buffer is null" : "a buffer is attached already");
        }
        attached = buffer;
    }

    static byte @Nullable [] detach() {
        byte[] buffer;
        List<Copy> copies;
        synchronized (AttachedBuffer.class) {
            buffer = attached;
            copies = List.copyOf(UNDER_WAY);
            attached = null;
            usedBytes = 0;
            UNDER_WAY.clear();
        }
        for (Copy copy : copies) {
            copy.request.await();
        }
        return buffer;
    }

    static synchronized void send(Session session, PointToPoint messages, Span data, int destination, int tag) {
        long heldBytes = data.byteSize() <= SHORT_MESSAGE_BYTES ? 0 : data.byteSize();
        requireRoom(session, heldBytes);
        UNDER_WAY.add(new Copy(messages.isend(Buffers.packedCopy(data), destination, tag), heldBytes));
        usedBytes += heldBytes;
    }

    private static void requireRoom(Session session, long bytes) {
        long capacity = attached == null ? 0 : attached.length;
        while (!UNDER_WAY.isEmpty() && UNDER_WAY.getFirst().request.isDone()) {
            usedBytes -= UNDER_WAY.removeFirst().bytes;
        }
        if (usedBytes + bytes > capacity) {
            session.progress();
            UNDER_WAY.removeIf(copy -> copy.request.isDone());
            usedBytes = UNDER_WAY.stream().mapToLong(Copy::bytes).sum();
        }
        if (usedBytes + bytes > capacity) {
            throw new Fault(
                    MPI.ERR_BUFFER,
                    "a buffered send of %d bytes does not fit: MPI.attachBuffer gave %d, and earlier sends hold %d"
                            .formatted(bytes, capacity, usedBytes));
        }
    }
}
