package io.tandem.values.internal.format;

import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/** Keeps one slot for each declared type, so that a recursive type has finitely many. For one thread at a time. */
final class Slots {
    private final Map<String, Slot> byName = new HashMap<>();
    private final Map<Type, Slot> roots = new HashMap<>();

    Slot of(Bound bound) {
        Slot slot = byName.get(bound.name());
        // Two class loaders may give one name to different classes.
        if (slot == null || slot.bound.raw() != bound.raw()) {
            slot = new Slot(bound, this);
            byName.put(bound.name(), slot);
        }
        return slot;
    }

    Slot root(Type type) {
        Slot slot = roots.get(type);
        if (slot == null) {
            slot = of(Bound.of(type));
            roots.put(type, slot);
        }
        return slot;
    }
}
