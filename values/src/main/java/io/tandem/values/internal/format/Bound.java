package io.tandem.values.internal.format;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A declared type without variables or wildcards.
 *
 * @param name the whole type as text, which stands for it in messages and tables
 * @param arguments its type arguments, or the component of an array of a generic type; none if they are unknown
 */
record Bound(String name, Class<?> raw, List<Bound> arguments) {
    static Bound of(Type type) {
        return of(type instanceof Class<?> c ? MethodType.methodType(c).wrap().returnType() : type, Map.of());
    }

    static Bound of(Type type, Map<Type, Bound> variables) {
        Class<?> raw = erase(type);
        return switch (type) {
            case ParameterizedType generic -> {
                List<Bound> arguments = new ArrayList<>();
                List<String> names = new ArrayList<>();
                for (Type argument : generic.getActualTypeArguments()) {
                    arguments.add(of(argument, variables));
                    names.add(arguments.getLast().name);
                }
                yield new Bound(raw.getName() + "<" + String.join(", ", names) + ">", raw, arguments);
            }
            case GenericArrayType array -> {
                // An Object[] may stand behind a T[], so T binds only the elements.
                Bound component = of(array.getGenericComponentType(), variables);
                yield new Bound(component.name + "[]", raw, List.of(component));
            }
            case WildcardType wildcard -> of(wildcard.getUpperBounds()[0], variables);
            default -> {
                Bound known = variables.get(type);
                yield known != null && raw.isAssignableFrom(known.raw)
                        ? known
                        : new Bound(raw.getTypeName(), raw, List.of());
            }
        };
    }

    static Class<?> erase(Type type) {
        return switch (type) {
            case ParameterizedType generic -> (Class<?>) generic.getRawType();
            case GenericArrayType array ->
                erase(array.getGenericComponentType()).arrayType();
            case WildcardType wildcard -> erase(wildcard.getUpperBounds()[0]);
            case TypeVariable<?> variable -> erase(variable.getBounds()[0]);
            default -> (Class<?>) type;
        };
    }

    void check(Class<?> found) {
        if (!raw.isAssignableFrom(found)) {
            throw mismatch(found);
        }
    }

    Refusal mismatch(Class<?> found) {
        return new Refusal("expected " + name + " but found " + found.getTypeName());
    }
}
