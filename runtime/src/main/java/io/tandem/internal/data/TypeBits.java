package io.tandem.internal.data;

import io.tandem.ElementType;
import java.util.ArrayList;
import java.util.List;

/**
 * Which basic types some data holds, a bit for each, in the lowest bits of a message's signature. Bytes have no bit,
 * and a buffer that holds any asks for none, so that they go with everything.
 */
public final class TypeBits {
    public static final int WIDTH = 7;
    public static final long MASK = (1 << WIDTH) - 1;

    private static final List<ElementType> TYPES = List.of(
            ElementType.BOOLEAN,
            ElementType.CHAR,
            ElementType.SHORT,
            ElementType.INT,
            ElementType.LONG,
            ElementType.FLOAT,
            ElementType.DOUBLE);

    private TypeBits() {}

    public static int of(ElementType type) {
        int first = TYPES.indexOf(ElementTypes.first(type));
        int second = ElementTypes.isPair(type) ? TYPES.indexOf(ElementTypes.second(type)) : first;
        return first < 0 ? 0 : 1 << first | 1 << second;
    }

    /** Returns whether a buffer has every type that a message has. A short message need not have all of the buffer's. */
    public static boolean fit(long sent, long wanted) {
        return (sent & ~wanted & MASK) == 0 || (wanted & MASK) == 0;
    }

    /** Returns whether two signatures are equal but for their types, and those fit. */
    public static boolean agree(long sent, long wanted) {
        return (sent ^ wanted) >>> WIDTH == 0 && fit(sent, wanted);
    }

    public static String describeMisfit(int sender, long sent, int receiver, long wanted) {
        return "rank %d sent %s values, but rank %d receives %s values; to keep the bits, let one side use BYTE"
                .formatted(sender, describe(sent), receiver, describe(wanted));
    }

    public static List<ElementType> typesIn(long bits) {
        List<ElementType> types = new ArrayList<>(1);
        for (int bit = 0; bit < WIDTH; bit++) {
            if ((bits >>> bit & 1) != 0) {
                types.add(TYPES.get(bit));
            }
        }
        return types;
    }

    private static String describe(long bits) {
        return String.join(
                " and ", typesIn(bits).stream().map(ElementType::name).toList());
    }
}
