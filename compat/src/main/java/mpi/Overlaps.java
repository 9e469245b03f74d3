package mpi;

import io.tandem.Blocks;
import io.tandem.Span;

/**
 * Lets a call's send and receive buffers share memory. The standard forbids it, but Open MPI copies arrays on their way
 * in and does not compare direct buffers, so programs have come to send from a part of what they receive into. Each
 * {@code apart} returns data that stays as it is while the call fills {@code into}.
 */
final class Overlaps {
    private Overlaps() {}

    static Span apart(Span data, Span into) {
        return data.overlaps(into) ? Buffers.packedCopy(data) : data;
    }

    static Span apart(Span data, Blocks into) {
        return into.overlaps(Blocks.of(data)) ? Buffers.packedCopy(data) : data;
    }

    static Blocks apart(Blocks data, Span into) {
        return apart(data, Blocks.of(into));
    }

    static Blocks apart(Blocks data, Blocks into) {
        return data.overlaps(into) ? packedCopies(data) : data;
    }

    private static Blocks packedCopies(Blocks data) {
        Span[] copies = new Span[data.size()];
        for (int peer = 0; peer < copies.length; peer++) {
            copies[peer] = Buffers.packedCopy(data.get(peer));
        }
        return Blocks.of(copies);
    }
}
