package io.tandem.internal.reduce;

import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.internal.data.Arguments;
import io.tandem.internal.data.MemorySpan;
import java.util.List;

/** What the engine needs to know of a reduction before a {@link Reducer} runs it. */
public final class Reductions {
    /** The code that all users' reductions share. */
    public static final int USER_CODE = 15;

    private static final List<BuiltIn> BY_CODE = List.of(BuiltIn.values());

    private Reductions() {}

    /** Throws {@link IllegalArgumentException} unless the reduction is defined for the span's type. Allocates nothing. */
    @SuppressWarnings("ReferenceEquality") // The two placeholders have no type of their own.
    public static void check(Reduction reduction, MemorySpan span) {
        ElementType type = span.elementType();
        boolean defined;
        if (reduction instanceof BuiltIn builtIn) {
            defined = builtIn.isDefinedFor(type);
        } else {
            ElementType needed = user(reduction).valueType();
            defined = needed == null || needed == type;
        }
        if (!defined && span != Span.EMPTY && span != Span.IN_PLACE) {
            throw new IllegalArgumentException(
                    reduction + " is not defined for " + (type == null ? "a layout of mixed types" : type));
        }
    }

    /** Returns the size of the units that the reduction combines, which no step may split. It is at least 1. */
    public static long elementBytes(Reduction reduction, MemorySpan span) {
        ElementType unit = reduction instanceof UserReduction user ? user.valueType() : span.elementType();
        return unit != null ? unit.byteSize() : Math.max(1, span.layout().byteSize());
    }

    /** Returns a number from 0 to {@link #USER_CODE} by which ranks can compare their reductions. */
    @SuppressWarnings("EnumOrdinal") // All ranks of a job run the same version.
    public static int code(Reduction reduction) {
        return reduction instanceof BuiltIn builtIn ? builtIn.ordinal() : USER_CODE;
    }

    /** Returns the predefined reduction that has this {@link #code}. */
    public static Reduction builtIn(int code) {
        if (code < 0 || code >= BY_CODE.size()) {
            throw new IllegalArgumentException(code + " is not the code of a predefined reduction");
        }
        return BY_CODE.get(code);
    }

    static UserReduction user(Reduction reduction) {
        return Arguments.ours(reduction, UserReduction.class, "Reduction");
    }

    static void apply(Reduction reduction, Span leftSpan, Span rightSpan) {
        MemorySpan left = MemorySpan.of(leftSpan);
        MemorySpan right = MemorySpan.of(rightSpan);
        check(reduction, right);
        long bytes = right.byteSize();
        if (left.byteSize() != bytes || (bytes > 0 && left.elementType() != right.elementType())) {
            throw new IllegalArgumentException(
                    "cannot combine %s with %s: they differ in size or type".formatted(left, right));
        }
        if (right.isReadOnly()) {
            throw new IllegalArgumentException("cannot store the result of " + reduction + " in a read-only span");
        }
        left.requireOpen();
        right.requireOpen();
        MemorySpan operand = left.overlaps(right) ? left.snapshot() : left;
        new Reducer(bytes).reduce(reduction, right.layout(), operand, 0, right, 0, right, 0, bytes);
    }
}
