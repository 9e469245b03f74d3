package io.tandem.internal.window;

import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.reduce.Reductions;
import io.tandem.transport.internal.Header;

/** The one-sided accesses, and how an ACCESS frame's type names one with its reduction and element type. */
@SuppressWarnings("EnumOrdinal") // All ranks of a job run the same version.
enum AccessKind {
    PUT("put"),
    GET("get"),
    ACCUMULATE("accumulate"),
    GET_ACCUMULATE("getAccumulate"),
    COMPARE_AND_SWAP("compareAndSwap");

    /** An atomic piece is applied only when all of it has arrived, so the target holds this much for each origin. */
    static final int ATOMIC_PIECE_BYTES = 8 * 1024;

    private static final AccessKind[] ALL = values();
    private static final ElementType[] TYPES = ElementType.values();

    final String call;

    AccessKind(String call) {
        this.call = call;
    }

    boolean isAtomic() {
        return this != PUT && this != GET;
    }

    boolean fetches() {
        return this != PUT && this != ACCUMULATE;
    }

    int frameType(Reduction reduction, ElementType type) {
        int code = Reductions.code(reduction);
        if (code == Reductions.USER_CODE) {
            code += PaddedPairs.REDUCTIONS.indexOf(reduction);
        }
        return Frame.ACCESS.type(ordinal() | code << 8 | type.ordinal() << 16);
    }

    static AccessKind of(Header header) {
        return ALL[Frame.detail(header) & 0xFF];
    }

    static Reduction reductionOf(Header header) {
        int code = Frame.detail(header) >> 8 & 0xFF;
        return code < Reductions.USER_CODE
                ? Reductions.builtIn(code)
                : PaddedPairs.REDUCTIONS.get(code - Reductions.USER_CODE);
    }

    static ElementType typeOf(Header header) {
        return TYPES[Frame.detail(header) >> 16];
    }
}
