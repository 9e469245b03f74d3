package io.tandem.values.internal.format;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the type variables of a class and its ancestors stand for, where the class is found under a declared type. */
final class Bindings {
    private final Map<Type, Bound> variables = new HashMap<>();
    private final Class<?> found;
    private final Bound declared;
    private final Slots slots;

    Bindings(Class<?> found, Bound declared, Slots slots) {
        this.found = found;
        this.declared = declared;
        this.slots = slots;
        inferDownTo(found);
        passUpFrom(found);
    }

    Slot slot(Type type) {
        return slots.of(Bound.of(type, variables));
    }

    /** Returns the slot for a type parameter of an ancestor, such as the value of {@code Map}. */
    Slot parameter(Class<?> ancestor, int index) {
        return slot(ancestor.getTypeParameters()[index]);
    }

    private void inferDownTo(Class<?> type) {
        if (type == declared.raw()) {
            match(type.getTypeParameters(), declared.arguments());
            return;
        }
        for (Type parent : parents(type)) {
            Class<?> raw = Bound.erase(parent);
            if (declared.raw().isAssignableFrom(raw)) {
                inferDownTo(raw);
                if (parent instanceof ParameterizedType generic) {
                    match(generic.getActualTypeArguments(), boundsOf(raw.getTypeParameters()));
                }
                return;
            }
        }
    }

    private void match(Type[] types, List<Bound> bounds) {
        for (int i = 0; i < Math.min(types.length, bounds.size()); i++) {
            Bound bound = bounds.get(i);
            if (types[i] instanceof TypeVariable<?>) {
                narrow(types[i], bound);
            } else if (!related(bound.raw(), Bound.erase(types[i]))) {
                throw declared.mismatch(found);
            } else if (types[i] instanceof ParameterizedType generic && Bound.erase(generic) == bound.raw()) {
                match(generic.getActualTypeArguments(), bound.arguments());
            }
        }
    }

    /** A class that extends {@code List<Object>} must not loosen the receiver's {@code List<String>}. */
    private void narrow(Type variable, Bound bound) {
        Bound known = variables.get(variable);
        if (known == null
                || (known.raw() == bound.raw()
                        ? known.arguments().isEmpty()
                        : known.raw().isAssignableFrom(bound.raw()))) {
            variables.put(variable, bound);
        }
    }

    /** A wider argument passes too, since singletons such as the natural order serve every type. */
    private static boolean related(Class<?> a, Class<?> b) {
        return a.isAssignableFrom(b) || b.isAssignableFrom(a);
    }

    private void passUpFrom(Class<?> type) {
        for (Type parent : parents(type)) {
            Class<?> raw = Bound.erase(parent);
            if (parent instanceof ParameterizedType generic) {
                match(raw.getTypeParameters(), boundsOf(generic.getActualTypeArguments()));
            }
            passUpFrom(raw);
        }
    }

    private List<Bound> boundsOf(Type[] types) {
        List<Bound> bounds = new ArrayList<>();
        for (Type type : types) {
            bounds.add(Bound.of(type, variables));
        }
        return bounds;
    }

    private static List<Type> parents(Class<?> type) {
        List<Type> parents = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getGenericSuperclass() != null) {
            parents.add(type.getGenericSuperclass());
        }
        return parents;
    }
}
