package io.tandem.values.internal.format;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The JDK's holders of one or two objects: an optional, an atomic reference or a map's entry. */
final class HolderForm extends Form {
    private final Slot first;
    private final @Nullable Slot second;

    HolderForm(Class<?> type, Bindings bindings) {
        super(type, Identity.LATE);
        boolean entry = Map.Entry.class.isAssignableFrom(type);
        first = bindings.parameter(entry ? Map.Entry.class : type, 0);
        second = entry ? bindings.parameter(Map.Entry.class, 1) : null;
    }

    static boolean suits(Class<?> type) {
        return type == Optional.class || type == AtomicReference.class || Map.Entry.class.isAssignableFrom(type);
    }

    @Override
    void write(Encoder encoder, Object value) throws ReflectiveOperationException {
        if (second != null) {
            encoder.write(((Map.Entry<?, ?>) value).getKey(), first);
            encoder.write(((Map.Entry<?, ?>) value).getValue(), second);
        } else if (value instanceof Optional<?> optional) {
            encoder.write(optional.orElse(null), first);
        } else {
            encoder.write(((AtomicReference<?>) value).get(), first);
        }
    }

    @Override
    Object read(Decoder decoder, int id) throws ReflectiveOperationException {
        Object held = decoder.read(first);
        if (second == null) {
            return type == Optional.class ? Optional.ofNullable(held) : new AtomicReference<>(held);
        }
        return type == AbstractMap.SimpleImmutableEntry.class
                ? new AbstractMap.SimpleImmutableEntry<>(held, decoder.read(second))
                : new AbstractMap.SimpleEntry<>(held, decoder.read(second));
    }
}
