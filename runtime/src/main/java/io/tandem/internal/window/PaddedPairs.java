package io.tandem.internal.window;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.internal.data.MemorySpan;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code SHORT_INT} as a C struct, the only pair that has padding between its value and its location. An update must see
 * both at once, so such a pair travels with its padding, as a long. The target's own padding keeps its bits.
 */
final class PaddedPairs {
    static final int PADDING_BYTES = Integer.BYTES - Short.BYTES;

    private static final int PAIR_BYTES = ElementType.SHORT_INT.byteSize();
    private static final boolean LITTLE_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    private static final long PADDING_BITS = 0xFFFFL << (LITTLE_ENDIAN ? 16 : 32);
    private static final Layout LAYOUT =
            Layout.of(ElementType.BYTE).indexed(new long[] {Short.BYTES, Integer.BYTES}, new long[] {0, Integer.BYTES});

    private static final List<Reduction> OF_PAIRS =
            List.of(Reduction.MIN_LOCATION, Reduction.MAX_LOCATION, Reduction.REPLACE);

    /** The same three, of longs. */
    static final List<Reduction> REDUCTIONS = List.of(
            Reduction.ofLongs((held, given) -> best(held, given, -1), false),
            Reduction.ofLongs((held, given) -> best(held, given, 1), false),
            Reduction.ofLongs(PaddedPairs::replace, false));

    /** Packed pairs, as if they had padding: what is written there is dropped. Only answers are aimed at it. */
    record View(Payload pairs) implements Payload {
        @Override
        public long byteSize() {
            return pairs.byteSize() / PAIR_BYTES * Long.BYTES;
        }

        @Override
        public void pack(long offset, MemorySegment target, long targetOffset, long length) {
            throw new UnsupportedOperationException("the result of an access is never sent");
        }

        @Override
        public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
            for (long done = 0; done < length; done++) {
                long pair = (offset + done) / Long.BYTES * PAIR_BYTES;
                long inside = (offset + done) % Long.BYTES;
                if (inside < Short.BYTES) {
                    pairs.unpack(pair + inside, source, sourceOffset + done, 1);
                } else if (inside >= Integer.BYTES) {
                    pairs.unpack(pair + inside - PADDING_BYTES, source, sourceOffset + done, 1);
                }
            }
        }

        @Override
        public @Nullable MemorySegment contiguous() {
            return null;
        }
    }

    private PaddedPairs() {}

    static MemorySpan copyOf(MemorySpan pairs) {
        long count = pairs.byteSize() / PAIR_BYTES;
        MemorySpan padded = MemorySpan.allocate(count * Long.BYTES);
        pairs.copyTo(padded.as(LAYOUT, count));
        return padded;
    }

    static Reduction reductionFor(Reduction ofPairs) {
        return ofPairs.equals(Reduction.KEEP) ? ofPairs : REDUCTIONS.get(OF_PAIRS.indexOf(ofPairs));
    }

    /** The greater value wins if {@code sign} is positive, and otherwise the lesser. The lower location wins a tie. */
    private static long best(long held, long given, int sign) {
        int lead = sign * (valueOf(given) - valueOf(held));
        return lead > 0 || (lead == 0 && locationOf(given) < locationOf(held)) ? replace(held, given) : held;
    }

    private static long replace(long held, long given) {
        return (held & PADDING_BITS) | (given & ~PADDING_BITS);
    }

    private static short valueOf(long pair) {
        return (short) (LITTLE_ENDIAN ? pair : pair >> 48);
    }

    private static int locationOf(long pair) {
        return (int) (LITTLE_ENDIAN ? pair >> 32 : pair);
    }
}
