package io.tandem.collective;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.PoolBuffer;
import io.tandem.Session;
import io.tandem.Span;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The kinds of memory that the engine treats differently. */
enum Storage {
    ARRAY,
    NATIVE,
    POOL,
    STRIDED,
    BIG_ENDIAN;

    /** Returns a span of longs, and adds what must be closed afterwards to {@code lent}. */
    Span allocate(Session session, int count, List<PoolBuffer> lent) {
        return switch (this) {
            case ARRAY -> Span.of(new long[count]);
            case NATIVE -> Span.of(Arena.ofAuto().allocate((long) count * Long.BYTES, Long.BYTES), ElementType.LONG);
            case POOL -> {
                lent.add(session.pool().acquire((long) count * Long.BYTES));
                yield lent.getLast().span(ElementType.LONG);
            }
            case STRIDED ->
                Span.of(new long[2 * count]).as(Layout.of(ElementType.LONG).resized(0, 2 * Long.BYTES), count);
            case BIG_ENDIAN ->
                Span.of(ByteBuffer.allocate(count * Long.BYTES)
                        .order(ByteOrder.BIG_ENDIAN)
                        .asLongBuffer());
        };
    }
}
