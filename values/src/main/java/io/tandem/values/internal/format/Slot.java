package io.tandem.values.internal.format;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place of some declared type: a field, an element or the value itself. It admits only classes of that type. */
final class Slot {
    final Bound bound;
    private final Slots slots;
    private final IdentityHashMap<Class<?>, Form> forms = new IdentityHashMap<>(4);
    private final Map<String, Form> formsByName = new HashMap<>();
    private @Nullable Form latest;

    /** A sender's keys and values take turns in one slot, since it knows no type arguments. */
    private @Nullable Form previous;

    Slot(Bound bound, Slots slots) {
        this.bound = bound;
        this.slots = slots;
    }

    Form formOf(Class<?> type) {
        Form form = latest;
        if (form != null && form.type == type) {
            return form;
        }
        form = previous;
        return form != null && form.type == type ? form : lookUp(type);
    }

    Form formOf(String className) {
        Form form = formsByName.get(className);
        if (form == null) {
            form = formOf(load(className));
            formsByName.put(className, form);
        }
        return form;
    }

    private Form lookUp(Class<?> type) {
        Form form = forms.get(type);
        if (form == null) {
            bound.check(type);
            form = newForm(type);
            forms.put(type, form);
        }
        previous = latest;
        latest = form;
        return form;
    }

    /** Does not initialise the class, so none of its code runs before the bound is checked. */
    private Class<?> load(String name) {
        ClassLoader[] loaders = {
            bound.raw().getClassLoader(), Thread.currentThread().getContextClassLoader(), Slot.class.getClassLoader()
        };
        ClassNotFoundException missing = null;
        for (ClassLoader loader : loaders) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException e) {
                missing = e;
            }
        }
        throw new Refusal(
                "expected " + bound.name() + " but found " + name + ", which is not on the class path", missing);
    }

    private Form newForm(Class<?> type) {
        Scalar scalar = Scalar.of(type);
        if (scalar != null) {
            return new ScalarForm(type, scalar);
        }
        if (type.isArray()) {
            Bound component = Bound.of(type.componentType(), Map.of());
            Bound declared = bound.raw().isArray() && !bound.arguments().isEmpty()
                    ? bound.arguments().getFirst()
                    : component;
            return type.componentType().isPrimitive()
                    ? new PrimitiveArrayForm(type)
                    : new ArrayForm(
                            type, slots.of(component.raw().isAssignableFrom(declared.raw()) ? declared : component));
        }
        if (type.isHidden() || Proxy.isProxyClass(type)) {
            throw Refusal.unsendable(type, "is a lambda or a proxy, and code cannot be sent; use an enum or a record");
        }
        Bindings bindings = new Bindings(type, bound, slots);
        if (Enum.class.isAssignableFrom(type)) {
            return new EnumForm(type);
        }
        Class<?> base = Jdk.nearestTo(type);
        boolean container = ContainerForm.holds(base);
        if (container && (base == type || !Jdk.isStateless(base))) {
            return new ContainerForm(type, bindings);
        }
        if (base == type && type != Object.class) {
            return Jdk.formOf(type, bindings);
        }
        if (!Jdk.isStateless(base)) {
            throw Refusal.unsendable(type, "extends " + base.getName() + ", whose state the JDK keeps to itself");
        }
        return type.isRecord() ? new RecordForm(type, bindings) : new PlainForm(type, bindings);
    }
}
