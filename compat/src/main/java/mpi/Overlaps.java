package mpi;

import io.tandem.Blocks;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Lets a call's send and receive buffers share memory. The standard forbids it, but Open MPI copies arrays on their way
 * in and does not compare direct buffers, so programs have come to send from a part of what they receive into. Each
 * {@code apart} returns data that stays as it is while the call fills {@code into}.
 */
final class Overlaps {
    private Overlaps() {}

    static Span apart(Span data, Span into, @Nullable Object sendbuf, @Nullable Object recvbuf) {
        return mayOverlap(data, into, sendbuf, recvbuf) ? Buffers.packedCopy(data) : data;
    }

    static Span apart(Span data, Blocks into, @Nullable Object sendbuf, @Nullable Object recvbuf) {
        for (int peer = 0; peer < into.size(); peer++) {
            if (mayOverlap(data, into.get(peer), sendbuf, recvbuf)) {
                return Buffers.packedCopy(data);
            }
        }
        return data;
    }

    static Blocks apart(Blocks data, Span into, @Nullable Object sendbuf, @Nullable Object recvbuf) {
        for (int peer = 0; peer < data.size(); peer++) {
            if (mayOverlap(data.get(peer), into, sendbuf, recvbuf)) {
                return packedCopies(data);
            }
        }
        return data;
    }

    /** Comparing all pairs of blocks would cost too much, so direct buffers are compared peer by peer. */
    static Blocks apart(Blocks data, Blocks into, @Nullable Object sendbuf, @Nullable Object recvbuf) {
        boolean shared = shareAnObject(sendbuf, recvbuf);
        for (int peer = 0; !shared && peer < data.size(); peer++) {
            shared = mayOverlap(data.get(peer), into.get(peer), sendbuf, recvbuf);
        }
        return shared ? packedCopies(data) : data;
    }

    /** Is exact for data without gaps. For other data it only knows whether the buffer or its array is the same. */
    static boolean mayOverlap(Span data, Span into, @Nullable Object sendbuf, @Nullable Object recvbuf) {
        MemorySegment source = data.segment().orElse(null);
        MemorySegment target = into.segment().orElse(null);
        return (source == null || target == null)
                ? shareAnObject(sendbuf, recvbuf)
                : source.asOverlappingSlice(target).isPresent();
    }

    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
    private static boolean shareAnObject(@Nullable Object sendbuf, @Nullable Object recvbuf) {
        if (sendbuf == null || recvbuf == null) {
            return false;
        }
        Object array = Buffers.arrayOf(sendbuf);
        return sendbuf == recvbuf || (array != null && array == Buffers.arrayOf(recvbuf));
    }

    private static Blocks packedCopies(Blocks data) {
        Span[] copies = new Span[data.size()];
        for (int peer = 0; peer < copies.length; peer++) {
            copies[peer] = Buffers.packedCopy(data.get(peer));
        }
        return Blocks.of(copies);
    }
}
