package io.tandem.internal.collective;

import io.tandem.ElementType;
import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Kind;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.message.Arrival;
import io.tandem.internal.reduce.Reductions;
import org.jspecify.annotations.Nullable;

/**
 * What all ranks of a collective must agree on, in one word that each of its messages carries. From the lowest bit: the
 * {@link TypeBits}, the kind, whether it streams, the reduction, the element type, a hash of root and algorithm, and the size.
 */
@SuppressWarnings("EnumOrdinal") // All ranks of a job run the same version.
final class Signature {
    private static final int KIND = TypeBits.WIDTH;
    private static final int STREAMING = KIND + 5;
    private static final int REDUCTION = STREAMING + 1;
    private static final int TYPE = REDUCTION + 4;
    private static final int ROUTE = TYPE + 5;
    private static final int BYTES = ROUTE + 14;

    /** A larger size is folded, and its top bit then shows that it is no size. */
    private static final long LARGEST_SIZE = Long.MAX_VALUE >>> BYTES;

    private Signature() {}

    static long of(Call call, String algorithm) {
        long bytes = call.kind.hasBlocks() ? 0 : call.bytes;
        long route = (call.root + algorithm.hashCode()) & mask(ROUTE, BYTES);
        long foldedBytes = bytes <= LARGEST_SIZE ? bytes : ~(bytes % LARGEST_SIZE);
        // An alltoallv's messages are the same whether or not it streams.
        long streaming = call.streaming && call.kind == Kind.ALLTOALL ? 1 : 0;
        return (long) call.kind.ordinal() << KIND | streaming << STREAMING | route << ROUTE | foldedBytes << BYTES;
    }

    /** Returns the bits of a reduction, to be combined with the others by "or". */
    static long ofReduction(int code, @Nullable ElementType type) {
        return (long) code << REDUCTION | (type == null ? 0 : type.ordinal() + 1L) << TYPE;
    }

    static boolean isSameCall(long one, long other) {
        return (one ^ other) >>> KIND == 0;
    }

    static String nameOf(Kind kind, boolean streaming) {
        return !streaming ? kind.method() : kind == Kind.ALLTOALL ? "ialltoall" : "ialltoallv";
    }

    static String describeMismatch(int sender, long sent, long theirs, int receiver, long expected, long ours) {
        if (isSameCall(theirs, ours) && !TypeBits.fit(theirs, ours)) {
            return TypeBits.describeMisfit(sender, theirs, receiver, ours);
        }
        String text = "rank %d sent %d bytes from %s, but rank %d expects %d bytes in %s"
                .formatted(sender, sent, describeForeign(theirs), receiver, expected, describe(ours));
        return withRouteHint(text, theirs, ours);
    }

    static String describeStray(int sender, long sent, long theirs, int receiver, long ours) {
        String text = "rank %d sent %d bytes from %s, but rank %d is in %s"
                .formatted(sender, sent, describeForeign(theirs), receiver, describe(ours));
        return withRouteHint(text, theirs, ours);
    }

    static String describeWait(int waiter, long theirs, int other, long ours) {
        String text = "rank %d waits in %s, but rank %d is in %s"
                .formatted(waiter, describeForeign(theirs), other, describe(ours));
        return withRouteHint(text, theirs, ours);
    }

    static String describeLeftover(int sender, Arrival message, int receiver) {
        return "the ranks disagreed on collective number %d: rank %d sent %d bytes from %s, which rank %d finished without taking; they may differ in their root"
                .formatted(message.tag + 1L, sender, message.bytes, describeForeign(message.signature), receiver);
    }

    private static String withRouteHint(String text, long theirs, long ours) {
        boolean onlyRouteDiffers =
                !isSameCall(theirs, ours) && isSameCall((theirs ^ ours) & ~(mask(ROUTE, BYTES) << ROUTE), 0);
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
        Kind kind = Kind.values()[field(signature, KIND, STREAMING)];
        StringBuilder text = new StringBuilder(nameOf(kind, field(signature, STREAMING, REDUCTION) != 0));
        if (signature >> BYTES > 0) {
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
