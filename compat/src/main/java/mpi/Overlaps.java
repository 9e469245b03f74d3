package mpi;

import io.tandem.Blocks;
import io.tandem.ElementType;
import io.tandem.Layout;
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

    /** For a reduction that cannot work in place. The copy has the data's layout, which the operation needs. */
    static Span operandApart(Span data, Span into) {
        if (!data.overlaps(into)) {
            return data;
        }
        Layout layout = data.layout();
        long lastOrigin = (data.count() - 1) * layout.extent();
        long before = Math.max(0, -layout.trueLowerBound() - Math.min(0, lastOrigin));
        long after = Math.max(0, layout.trueLowerBound() + layout.trueExtent() + Math.max(0, lastOrigin));
        long[] memory = new long[Math.toIntExact(Math.ceilDiv(before + after, Long.BYTES))];
        Span copy = Span.of(memory).as(ElementType.BYTE).slice(before, 0).as(layout, data.count());
        data.copyTo(copy);
        return copy;
    }

    private static Blocks packedCopies(Blocks data) {
        Span[] copies = new Span[data.size()];
        for (int peer = 0; peer < copies.length; peer++) {
            copies[peer] = Buffers.packedCopy(data.get(peer));
        }
        return Blocks.of(copies);
    }
}
