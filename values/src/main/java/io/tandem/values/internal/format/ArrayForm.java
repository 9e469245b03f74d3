package io.tandem.values.internal.format;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array of objects. */
final class ArrayForm extends Form {
    private final Slot element;

    ArrayForm(Class<?> type, Slot element) {
        super(type, Identity.EARLY);
        this.element = element;
    }

    @Override
    void write(Encoder encoder, Object value) throws ReflectiveOperationException {
        Object[] array = (Object[]) value;
        encoder.output.writeVarInt(array.length, true);
        for (Object item : array) {
            encoder.write(item, element);
        }
    }

    @Override
    Object read(Decoder decoder, int id) throws ReflectiveOperationException {
        @Nullable Object[] array = (Object[]) Array.newInstance(type.componentType(), decoder.readCount());
        decoder.created(id, array);
        decoder.readAll(array, element);
        return array;
    }
}
