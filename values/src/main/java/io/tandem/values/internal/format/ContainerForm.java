package io.tandem.values.internal.format;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A collection or map of the JDK, or a subclass of one: its comparator if it has one, any fields, then the contents. */
final class ContainerForm extends Form {
    private final Containers containers;
    private final Fields fields;
    private final Slot comparator;
    private final Slot key;
    private final @Nullable Slot mapped;

    ContainerForm(Class<?> type, Bindings bindings) {
        super(type, Containers.isOfEnums(type) ? Identity.LATE : Identity.EARLY);
        boolean map = Map.class.isAssignableFrom(type);
        containers = new Containers(type);
        fields = Fields.ofClass(type, bindings);
        comparator = bindings.slot(Comparator.class);
        key = bindings.parameter(map ? Map.class : Collection.class, 0);
        mapped = map ? bindings.parameter(Map.class, 1) : null;
    }

    static boolean holds(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    @Override
    int fingerprint() {
        return fields.fingerprint;
    }

    @Override
    void write(Encoder encoder, Object value) throws ReflectiveOperationException {
        if (containers.sorted) {
            try {
                encoder.write(Containers.comparatorOf(value), comparator);
            } catch (Refusal refusal) {
                throw refusal.inside("the comparator of a " + type.getSimpleName());
            }
        }
        // A snapshot, since a concurrent container may change between its size and its contents.
        Object[] items = (mapped == null ? (Collection<?>) value : Containers.entriesOf((Map<?, ?>) value)).toArray();
        encoder.output.writeVarInt(items.length, true);
        fields.write(encoder, value);
        for (Object item : items) {
            if (mapped == null) {
                encoder.write(item, key);
            } else {
                encoder.write(((Map.Entry<?, ?>) item).getKey(), key);
                encoder.write(((Map.Entry<?, ?>) item).getValue(), mapped);
            }
        }
    }

    @Override
    Object read(Decoder decoder, int id) throws ReflectiveOperationException {
        Object order = containers.sorted ? decoder.read(comparator) : null;
        int count = decoder.readCount();
        if (identity == Identity.LATE) {
            return readOfEnums(decoder, count);
        }
        Object container = containers.create(count, order);
        Object view = containers.view(container);
        decoder.created(id, view);
        @Nullable Object[] sent = fields.readAll(decoder);
        // A subclass's add or put may need its fields, and may also change them, as a count of insertions does.
        fields.set(container, sent);
        fill(decoder, container, count);
        fields.set(container, sent);
        requireSize(container, count);
        return view;
    }

    /** A container that tells its elements apart otherwise than the sender's did would lose some in silence. */
    private void requireSize(Object container, int count) {
        int size = container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
        if (size != count && !(container instanceof WeakHashMap)) {
            throw new Refusal("a " + type.getTypeName() + " of " + count + " elements has " + size
                    + " when it is rebuilt; send them in a list");
        }
    }

    private Object readOfEnums(Decoder decoder, int count) throws ReflectiveOperationException {
        Object contents = Containers.standIn(type, null);
        fill(decoder, contents, count);
        return Containers.ofEnums(contents, key.bound.raw());
    }

    @SuppressWarnings("unchecked")
    private void fill(Decoder decoder, Object container, int count) throws ReflectiveOperationException {
        if (mapped == null) {
            @Nullable Object[] items = new Object[count];
            decoder.readAll(items, key);
            ((Collection<@Nullable Object>) container).addAll(Arrays.asList(items));
        } else {
            var map = (Map<@Nullable Object, @Nullable Object>) container;
            for (int i = 0; i < count; i++) {
                map.put(decoder.read(key), decoder.read(mapped));
            }
        }
    }
}
