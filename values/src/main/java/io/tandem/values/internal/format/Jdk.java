package io.tandem.values.internal.format;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.List;

/** The JDK's own classes, whose fields are closed to reflection. */
final class Jdk {
    private Jdk() {}

    static boolean owns(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    /** Returns the class itself, or its nearest ancestor that the JDK owns. */
    static Class<?> nearestTo(Class<?> type) {
        return owns(type) ? type : nearestTo(type.getSuperclass());
    }

    /** Returns whether a subclass can be rebuilt from its own fields alone. */
    static boolean isStateless(Class<?> type) {
        // Those of the two skeletons only count changes and cache views.
        if (type == Object.class || type == AbstractList.class || type == AbstractMap.class) {
            return true;
        }
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                return false;
            }
        }
        return isStateless(type.getSuperclass());
    }

    static Form formOf(Class<?> type, Bindings bindings) {
        if (HolderForm.suits(type)) {
            return new HolderForm(type, bindings);
        } else if (type == Path.of("").getClass()) {
            return new TextForm(type, Path::of);
        } else if (type == File.class) {
            return new TextForm(type, File::new);
        } else if (type == MathContext.class) {
            return new TextForm(type, MathContext::new);
        } else if (type == Class.class) {
            // Kryo would load whichever class a message names.
            throw notAValue(type);
        }
        for (Object only : List.of(String.CASE_INSENSITIVE_ORDER, Collections.reverseOrder())) {
            if (type == only.getClass()) {
                return new TextForm(type, _ -> only);
            }
        }
        return new KryoForm(type);
    }

    static Refusal notAValue(Class<?> type) {
        return Refusal.unsendable(
                type, "is a class of the JDK that cannot be sent; leave it out, or make its field transient");
    }
}
