package io.tandem.internal.data;

import io.tandem.ElementType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a layout's packed data consists of, wherever it lies.
 *
 * @param elementType the one type of all of it, or null if it is mixed
 * @param alignment the number of bytes that an extent is padded to a multiple of
 */
record Contents(
        TypeSignature signature, @Nullable ElementType elementType, int alignment, int typeBits, boolean holdsBytes) {
    static Contents of(ElementType type) {
        // A pair has no padding, so it cannot ask for more alignment than its size keeps.
        int alignment = Math.min(ElementTypes.first(type).byteSize(), Integer.lowestOneBit(type.byteSize()));
        return new Contents(TypeSignature.of(type), type, alignment, TypeBits.of(type), TypeBits.of(type) == 0);
    }

    Contents alignedTo(int bytes) {
        return new Contents(signature, elementType, bytes, typeBits, holdsBytes);
    }

    /** Returns the contents of layouts that are packed one after the other. Empty ones count only if all are. */
    static Contents join(List<TypeMap> parts) {
        List<TypeMap> filled =
                parts.stream().filter(part -> part.byteSize() > 0).toList();
        if (filled.isEmpty()) {
            return parts.isEmpty() ? of(ElementType.BYTE) : parts.getFirst().contents();
        }
        ElementType type = filled.getFirst().contents().elementType;
        int alignment = 1;
        int typeBits = 0;
        boolean holdsBytes = false;
        for (TypeMap part : filled) {
            type = part.contents().elementType == type ? type : null;
            alignment = Math.max(alignment, part.contents().alignment);
            typeBits |= part.contents().typeBits;
            holdsBytes |= part.contents().holdsBytes;
        }
        List<TypeSignature.Field> fields = filled.stream()
                .map(part -> new TypeSignature.Field(part.contents().signature, part.byteSize()))
                .toList();
        return new Contents(TypeSignature.Fields.of(fields), type, alignment, typeBits, holdsBytes);
    }
}
