package io.tandem.internal.reduce;

import io.tandem.ElementType;
import io.tandem.internal.data.ElementTypes;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Minimum and maximum with location, of any pair type. */
final class PairKernels extends Kernels {
    private final ByteBuffer left;
    private final ByteBuffer right;
    private final ElementType valueType;
    private final ElementType locationType;

    PairKernels(byte[] left, byte[] right, ElementType pair) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = ByteBuffer.wrap(left).order(ByteOrder.nativeOrder());
        this.right = ByteBuffer.wrap(right).order(ByteOrder.nativeOrder());
        valueType = ElementTypes.first(pair);
        locationType = ElementTypes.second(pair);
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        int better = switch (reduction) {
            case MIN_LOCATION -> -1;
            case MAX_LOCATION -> 1;
            default -> throw unchecked(reduction);
        };
        int pairBytes = valueType.byteSize() + locationType.byteSize();
        for (int at = 0; at < bytes; at += pairBytes) {
            int order = compare(valueType, at, better);
            if (order == better || (order == 0 && compare(locationType, at + valueType.byteSize(), 1) < 0)) {
                System.arraycopy(left.array(), at, right.array(), at, pairBytes);
            }
        }
    }

    /** Returns -1, 0 or 1 as the left number is below, at or above the right. NaN lies at the end that {@code nan} names. */
    private int compare(ElementType type, int at, int nan) {
        return switch (type) {
            case SHORT -> Integer.signum(left.getShort(at) - right.getShort(at));
            case INT -> Integer.signum(Integer.compare(left.getInt(at), right.getInt(at)));
            case LONG -> Integer.signum(Long.compare(left.getLong(at), right.getLong(at)));
            case FLOAT -> compare(left.getFloat(at), right.getFloat(at), nan);
            default -> compare(left.getDouble(at), right.getDouble(at), nan);
        };
    }

    private static int compare(double one, double other, int nan) {
        if (Double.isNaN(one) || Double.isNaN(other)) {
            return nan * Integer.signum(Boolean.compare(Double.isNaN(one), Double.isNaN(other)));
        }
        return one == other ? 0 : one < other ? -1 : 1;
    }
}
