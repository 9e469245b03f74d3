package io.tandem.values.internal.format;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes empty containers of one class. For a class that the JDK hides, such as a view's, one that behaves alike stands in. */
final class Containers {
    final boolean sorted;
    private final Class<?> type;
    private final @Nullable Constructor<?> constructor;
    private final boolean readOnly;
    private final boolean locked;

    Containers(Class<?> type) {
        this.type = type;
        sorted = SortedSet.class.isAssignableFrom(type)
                || SortedMap.class.isAssignableFrom(type)
                || PriorityQueue.class.isAssignableFrom(type);
        boolean hidden = Jdk.owns(type) && !Modifier.isPublic(type.getModifiers());
        Constructor<?> ordered = sorted && !hidden ? Constructors.find(type, Comparator.class) : null;
        constructor = hidden || ordered != null ? ordered : Constructors.find(type);
        String name = hidden ? type.getName() : "";
        readOnly = name.contains("Immutable")
                || name.contains("Unmodifiable")
                || name.contains("Empty")
                || name.contains("Singleton")
                || name.contains("Copies");
        locked = name.contains("Synchronized");
        if (constructor == null && !Jdk.owns(type)) {
            throw Refusal.unsendable(
                    type, "extends a collection of the JDK, and so needs a constructor without parameters");
        }
        boolean hasState = constructor == null || type.getName().contains("Blocking");
        if (Queue.class.isAssignableFrom(type) && hasState) {
            throw Refusal.unsendable(type, "is a queue that cannot be rebuilt; send its elements in a list");
        }
    }

    static boolean isOfEnums(Class<?> type) {
        return type == EnumMap.class || EnumSet.class.isAssignableFrom(type);
    }

    static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        return container instanceof SortedMap<?, ?> map
                ? map.comparator()
                : ((PriorityQueue<?>) container).comparator();
    }

    /** The defaults of {@link Properties} are not among its entries, but {@code getProperty} must still find them. */
    static Collection<? extends Map.Entry<?, ?>> entriesOf(Map<?, ?> map) {
        if (!(map instanceof Properties properties)) {
            return map.entrySet();
        }
        Map<Object, Object> all = new HashMap<>(properties);
        for (String name : properties.stringPropertyNames()) {
            all.putIfAbsent(name, properties.getProperty(name));
        }
        return all.entrySet();
    }

    Object create(int count, @Nullable Object comparator) throws ReflectiveOperationException {
        if (type == HashMap.class) {
            return HashMap.newHashMap(count);
        } else if (type == LinkedHashMap.class) {
            return LinkedHashMap.newLinkedHashMap(count);
        } else if (type == HashSet.class) {
            return HashSet.newHashSet(count);
        } else if (constructor == null) {
            return standIn(type, comparator);
        }
        Object container = constructor.getParameterCount() == 0
                ? Constructors.call(constructor)
                : Constructors.call(constructor, comparator);
        if (sorted && comparator != null && comparatorOf(container) == null) {
            throw new Refusal(
                    type.getTypeName() + " would lose its order; give it a constructor that takes a Comparator");
        }
        // A subclass's constructor may have put something in.
        if (container instanceof Map<?, ?> map) {
            map.clear();
        } else {
            ((Collection<?>) container).clear();
        }
        return container;
    }

    @SuppressWarnings("unchecked")
    static Object standIn(Class<?> type, @Nullable Object comparator) {
        if (Map.class.isAssignableFrom(type)) {
            return SortedMap.class.isAssignableFrom(type)
                    ? new TreeMap<>((Comparator<Object>) comparator)
                    : new LinkedHashMap<>();
        } else if (SortedSet.class.isAssignableFrom(type)) {
            return new TreeSet<>((Comparator<Object>) comparator);
        } else if (type == ConcurrentHashMap.KeySetView.class) {
            return ConcurrentHashMap.newKeySet();
        }
        return Set.class.isAssignableFrom(type) ? new LinkedHashSet<>() : new ArrayList<>();
    }

    /** Returns what the receiver gets for a container that {@link #create} made, and that may be filled afterwards. */
    Object view(Object container) {
        if (!readOnly && !locked) {
            return container;
        } else if (container instanceof TreeMap<?, ?> map) {
            return readOnly ? Collections.unmodifiableNavigableMap(map) : Collections.synchronizedNavigableMap(map);
        } else if (container instanceof LinkedHashMap<?, ?> map) {
            return readOnly ? Collections.unmodifiableSequencedMap(map) : Collections.synchronizedMap(map);
        } else if (container instanceof TreeSet<?> set) {
            return readOnly ? Collections.unmodifiableNavigableSet(set) : Collections.synchronizedNavigableSet(set);
        } else if (container instanceof LinkedHashSet<?> set) {
            return readOnly ? Collections.unmodifiableSequencedSet(set) : Collections.synchronizedSet(set);
        }
        List<?> list = (List<?>) container;
        return readOnly ? Collections.unmodifiableList(list) : Collections.synchronizedList(list);
    }

    /** Returns an {@code EnumMap} or {@code EnumSet}. An empty one learns its enum from the declared type. */
    @SuppressWarnings("unchecked")
    static <E extends Enum<E>> Object ofEnums(Object contents, Class<?> declared) {
        if (contents instanceof Map<?, ?> map && !map.isEmpty()) {
            return new EnumMap<>((Map<E, ?>) map);
        } else if (contents instanceof Set<?> set && !set.isEmpty()) {
            return EnumSet.copyOf((Set<E>) set);
        } else if (!declared.isEnum()) {
            throw new Refusal("an empty EnumSet or EnumMap needs a declared type that names its enum");
        }
        return contents instanceof Map ? new EnumMap<>((Class<E>) declared) : EnumSet.noneOf((Class<E>) declared);
    }
}
