package io.tandem.values;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * States a generic type, which a {@code Class} cannot: {@code new ValueType<List<Counts>>() {}}.
 *
 * @param <T> the type; a type variable in it stands for that variable's bound
 */
public abstract class ValueType<T extends @Nullable Object> {
    final Type type;

    protected ValueType() {
        if (!(getClass().getGenericSuperclass() instanceof ParameterizedType parent)
                || parent.getRawType() != ValueType.class) {
            throw new IllegalStateException("state the type directly, as in new ValueType<List<String>>() {}");
        }
        type = parent.getActualTypeArguments()[0];
    }

    @Override
    public String toString() {
        return type.getTypeName();
    }
}
