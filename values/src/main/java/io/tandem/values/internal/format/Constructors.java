package io.tandem.values.internal.format;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Finds and calls constructors. */
final class Constructors {
    private Constructors() {}

    /** Returns the constructor with these parameters, if there is one that may be called. */
    static @Nullable Constructor<?> find(Class<?> type, Class<?>... parameters) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(parameters);
            return constructor.trySetAccessible() ? constructor : null;
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    static Object call(Constructor<?> constructor, @Nullable Object... arguments) throws ReflectiveOperationException {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw new Refusal("the constructor of " + constructor.getName() + " threw " + e.getCause(), e.getCause());
        }
    }
}
