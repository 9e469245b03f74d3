package io.tandem.session;

import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Session;
import io.tandem.Span;
import java.lang.foreign.Arena;
import java.util.Optional;

/** Bytes in one of the kinds of memory that links treat differently. */
public record Memory(Span span, Optional<PoolBuffer> loan) implements AutoCloseable {
    public enum Kind {
        ARRAY,
        NATIVE,
        POOL,
        /** Takes whole blocks, whose size makes fragments end inside them. */
        STRIDED;

        private static final int BLOCK_BYTES = 24;

        /** Returns memory that holds these bytes. */
        public Memory holding(Session session, byte[] bytes) {
            int count = bytes.length;
            Optional<PoolBuffer> loan =
                    this == POOL ? Optional.of(session.pool().acquire(count)) : Optional.empty();
            Span span = switch (this) {
                case ARRAY -> Span.of(new byte[count]);
                case NATIVE -> Span.of(Arena.ofAuto().allocate(count));
                case POOL -> loan.orElseThrow().span(ElementType.BYTE);
                case STRIDED -> Span.of(new byte[2 * count]).strided(count / BLOCK_BYTES, BLOCK_BYTES, 2 * BLOCK_BYTES);
            };
            Span.of(bytes).copyTo(span);
            return new Memory(span, loan);
        }

        public Memory zeroed(Session session, int count) {
            return holding(session, new byte[count]);
        }
    }

    public byte[] contents() {
        return Samples.contentsOf(span);
    }

    @Override
    public void close() {
        loan.ifPresent(PoolBuffer::close);
    }
}
