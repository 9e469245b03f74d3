package mpi;

import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Span;
import org.jspecify.annotations.Nullable;

/** A reduction: one of {@link MPI}'s, or a {@link UserFunction}. */
public final class Op implements Freeable {
    private final @Nullable Reduction predefined;
    private final @Nullable Reduction onBooleans;
    private final boolean commute;
    private @Nullable UserFunction function;

    /** One bit for each element type that Tandem has accepted. A bit that racing threads lose is only checked again. */
    private int acceptedElements;

    Op(Reduction predefined) {
        this(predefined, predefined);
    }

    /** Open MPI's booleans are bytes of 0 and 1, on which arithmetic and bitwise operations act as logical ones. */
    Op(Reduction predefined, Reduction onBooleans) {
        this.predefined = predefined;
        this.onBooleans = onBooleans;
        commute = true;
    }

    /**
     * Makes a reduction of an associative function.
     *
     * @param commute whether operands may be swapped; if not, they are combined in rank order
     */
    public Op(UserFunction function, boolean commute) {
        this.function = function;
        this.commute = commute;
        predefined = null;
        onBooleans = null;
    }

    /** Returns whether operands may be swapped. */
    public boolean isCommutative() {
        return commute;
    }

    @Override
    public void free() throws MPIException {
        if (predefined != null) {
            throw ErrorScope.LOCAL.raise(MPI.ERR_OP, predefined + " is predefined and cannot be freed");
        }
        function = null;
    }

    /** Returns whether the operation has been freed. */
    public boolean isNull() {
        return predefined == null && function == null;
    }

    /** Returns what a collective applies to elements of a committed type. */
    static Reduction forCollective(@Nullable Op op, Datatype type) {
        if (op != null && op.function != null) {
            return Reduction.of(new UserCombiner(op.function, type), op.commute);
        }
        if (op == MPI.REPLACE || op == MPI.NO_OP) {
            throw new Fault(MPI.ERR_OP, "REPLACE and NO_OP are for windows only");
        }
        return forWindow(op, type);
    }

    /** Returns what an accumulate applies to elements of a committed type. */
    @SuppressWarnings("EnumOrdinal") // The bits never leave this object.
    static Reduction forWindow(@Nullable Op op, Datatype type) {
        ElementType element = type.element;
        Reduction reduction = op == null ? null : element == ElementType.BOOLEAN ? op.onBooleans : op.predefined;
        if (op == null || reduction == null) {
            throw new Fault(
                    MPI.ERR_OP,
                    op == null || op.isNull()
                            ? "the operation is null or has been freed"
                            : "a window takes only predefined operations");
        }
        int bit = element == null ? 0 : 1 << element.ordinal();
        if ((op.acceptedElements & bit) == 0) {
            requireDefined(reduction, type);
            op.acceptedElements |= bit;
        }
        return reduction;
    }

    /** Tandem knows which types a reduction is defined for, and tells by refusing to combine none of them. */
    private static void requireDefined(Reduction reduction, Datatype type) {
        Span none = Buffers.view(null, 0, 0, type, true);
        try {
            reduction.apply(none, none);
        } catch (IllegalArgumentException e) {
            throw new Fault(MPI.ERR_OP, e);
        }
    }
}
