package io.tandem.internal.data;

import io.tandem.ElementType;
import java.util.List;

/** The types of the basic values in packed data, as a pattern that repeats. Repeating a layout thus changes nothing. */
sealed interface TypeSignature {
    long INSIDE_A_VALUE = -1;

    static TypeSignature of(ElementType type) {
        if (!ElementTypes.isPair(type)) {
            return new Values(type);
        }
        ElementType value = ElementTypes.first(type);
        ElementType location = ElementTypes.second(type);
        // Not Fields.of: this runs at start-up, where the first comparison of records would cost a bootstrap.
        return value == location
                ? of(value)
                : new Fields(
                        List.of(new Field(of(value), value.byteSize()), new Field(of(location), location.byteSize())),
                        type.byteSize(),
                        2);
    }

    /** Returns the number of values in the first {@code bytes}, or {@link #INSIDE_A_VALUE}. */
    long count(long bytes);

    /** Returns whether {@code bytes} of this pattern, placed {@code at} in an array of {@code whole}, are its parts. */
    boolean spells(ElementType whole, long at, long bytes);

    /** Values of one type. */
    record Values(ElementType type) implements TypeSignature {
        @Override
        public long count(long bytes) {
            return bytes % type.byteSize() == 0 ? bytes / type.byteSize() : INSIDE_A_VALUE;
        }

        @Override
        public boolean spells(ElementType whole, long at, long bytes) {
            return isPart(whole, at) && (bytes == type.byteSize() || isPart(whole, at + type.byteSize()));
        }

        private boolean isPart(ElementType whole, long at) {
            long inside = at % whole.byteSize();
            ElementType first = ElementTypes.first(whole);
            return inside == 0
                    ? type == first || type == whole
                    : inside == first.byteSize() && type == ElementTypes.second(whole);
        }
    }

    /** Whole periods of a pattern, at least one. */
    record Field(TypeSignature signature, long bytes) {}

    /** Fields one after the other. */
    record Fields(List<Field> fields, long periodBytes, long periodValues) implements TypeSignature {
        static TypeSignature of(List<Field> fields) {
            long bytes = 0;
            long values = 0;
            boolean uniform = true;
            for (Field field : fields) {
                bytes += field.bytes;
                values += field.signature.count(field.bytes);
                uniform &= field.signature.equals(fields.getFirst().signature);
            }
            return uniform ? fields.getFirst().signature : new Fields(List.copyOf(fields), bytes, values);
        }

        @Override
        public long count(long bytes) {
            long values = bytes / periodBytes * periodValues;
            long rest = bytes % periodBytes;
            for (int i = 0; rest > 0; i++) {
                Field field = fields.get(i);
                long inField = field.signature.count(Math.min(rest, field.bytes));
                if (inField == INSIDE_A_VALUE) {
                    return INSIDE_A_VALUE;
                }
                values += inField;
                rest -= field.bytes;
            }
            return values;
        }

        @Override
        public boolean spells(ElementType whole, long at, long bytes) {
            // A period starts on one of only two parts, so the first two periods stand for all.
            long done = 0;
            for (int period = 0; period < 2 && done < bytes; period++) {
                for (Field field : fields) {
                    if (!field.signature.spells(whole, at + done, field.bytes)) {
                        return false;
                    }
                    done += field.bytes;
                }
            }
            return true;
        }
    }
}
