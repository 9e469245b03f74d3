package io.tandem.internal.collective;

import io.tandem.ElementType;
import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Kind;
import io.tandem.internal.reduce.Reductions;
import org.jspecify.annotations.Nullable;

/**
 * What all ranks of a collective must agree on, in one word that each of its messages carries. From the lowest bit: the
 * kind, whether it streams, the reduction, the element type, a hash of root and algorithm, and the size.
 */
@SuppressWarnings("EnumOrdinal") // All ranks of a job run the same version.
final class Signature {
    private static final int STREAMING = 5;
    private static final int REDUCTION = 6;
    private static final int TYPE = 10;
    private static final int ROUTE = 15;
    private static final int BYTES = 28;

    private Signature() {}

    static long of(Call call, String algorithm) {
        long bytes = call.kind.hasBlocks() ? 0 : call.bytes;
        long route = (call.root + algorithm.hashCode()) & mask(ROUTE, BYTES);
        long foldedBytes = bytes ^ (bytes >>> (Long.SIZE - BYTES));
        // An alltoallv's messages are the same whether or not it streams.
        long streaming = call.streaming && call.kind == Kind.ALLTOALL ? 1 : 0;
        return call.kind.ordinal() | streaming << STREAMING | route << ROUTE | foldedBytes << BYTES;
    }

    /** Returns the bits of a reduction, to be combined with the others by "or". */
    static long ofReduction(int code, @Nullable ElementType type) {
        return (long) code << REDUCTION | (type == null ? 0 : type.ordinal() + 1L) << TYPE;
    }

    static String nameOf(Kind kind, boolean streaming) {
        return !streaming ? kind.method() : kind == Kind.ALLTOALL ? "ialltoall" : "ialltoallv";
    }

    static String describeMismatch(int sender, long sent, long theirs, int receiver, long expected, long ours) {
        String text = "rank %d sent %d bytes from %s, but rank %d expects %d bytes in %s"
                .formatted(sender, sent, describeForeign(theirs), receiver, expected, describe(ours));
        return withRouteHint(text, theirs, ours);
    }

    static String describeStray(int sender, long sent, long theirs, int receiver, long ours) {
        String text = "rank %d sent %d bytes from %s, but rank %d is in %s"
                .formatted(sender, sent, describeForeign(theirs), receiver, describe(ours));
        return withRouteHint(text, theirs, ours);
    }

    private static String withRouteHint(String text, long theirs, long ours) {
        boolean onlyRouteDiffers = theirs != ours && ((theirs ^ ours) & ~(mask(ROUTE, BYTES) << ROUTE)) == 0;
        return onlyRouteDiffers ? text + "; they differ in their root or in TANDEM_ALGORITHMS" : text;
    }

    /** A peer's signature may hold numbers that name nothing. */
    private static String describeForeign(long signature) {
        try {
            return describe(signature);
        } catch (IndexOutOfBoundsException | IllegalArgumentException _) {
            return "an unknown call";
        }
    }

    static String describe(long signature) {
        Kind kind = Kind.values()[field(signature, 0, STREAMING)];
        StringBuilder text = new StringBuilder(nameOf(kind, field(signature, STREAMING, REDUCTION) != 0));
        if (signature >>> BYTES != 0) {
            text.append(" of ").append(signature >>> BYTES).append(" bytes");
        }
        int type = field(signature, TYPE, ROUTE);
        int code = field(signature, REDUCTION, TYPE);
        if (code == Reductions.USER_CODE) {
            text.append(" by a user's reduction");
        } else if (type != 0) {
            text.append(" by ").append(Reductions.builtIn(code)).append(" on ").append(ElementType.values()[type - 1]);
        }
        return text.toString();
    }

    private static int field(long signature, int from, int to) {
        return (int) (signature >>> from & mask(from, to));
    }

    private static long mask(int from, int to) {
        return (1L << (to - from)) - 1;
    }
}
