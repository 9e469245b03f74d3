package io.tandem.values.internal.exchange;

import io.tandem.values.internal.format.Parcel;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** A parcel as a row of primitive arrays, and the manifest from which a receiver makes room for them. */
final class Parts {
    /** An entry of a manifest is a length times the number of these, plus an index. The first is a piece of the body. */
    private static final List<Class<?>> KINDS = List.of(
            byte.class,
            byte.class,
            boolean.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class);

    /** More than a receive takes on the heap. */
    private static final int REQUEST_BYTES = 1024;

    /** Arrays that the user has given back. They are held weakly, so those that nothing fits cost no memory for long. */
    private final Set<Object> spares = Collections.newSetFromMap(new WeakHashMap<>());

    static List<Object> of(Parcel parcel) {
        List<Object> parts = new ArrayList<>(parcel.body());
        parts.addAll(parcel.arrays());
        return parts;
    }

    static long[] manifest(Parcel parcel) {
        List<Object> parts = of(parcel);
        long[] manifest = new long[parts.size()];
        for (int i = 0; i < manifest.length; i++) {
            manifest[i] =
                    i < parcel.body().size() ? (long) parcel.body().get(i).length * KINDS.size() : entry(parts.get(i));
        }
        return manifest;
    }

    synchronized void recycle(Object array) {
        Class<?> element = array.getClass().componentType();
        if (element == null || !element.isPrimitive()) {
            throw new IllegalArgumentException("only a primitive array can be recycled, not a "
                    + array.getClass().getTypeName());
        }
        spares.add(array);
    }

    Parcel allocate(long[] manifest) {
        // Held until the end, so that a parcel that fits leaves room for its requests.
        byte[] headroom = new byte[Math.clamp((long) manifest.length * REQUEST_BYTES, 0, 1 << 30)];
        try {
            return parcelFor(manifest);
        } finally {
            Reference.reachabilityFence(headroom);
        }
    }

    private Parcel parcelFor(long[] manifest) {
        Map<Long, Deque<Object>> fitting = takeSpares(manifest);
        Parcel parcel = new Parcel(new ArrayList<>(), new ArrayList<>());
        for (long entry : manifest) {
            int kind = (int) (entry % KINDS.size());
            int length = (int) (entry / KINDS.size());
            if (kind == 0) {
                parcel.body().add(new byte[length]);
            } else {
                Deque<Object> spare = fitting.get(entry);
                parcel.arrays()
                        .add(
                                spare == null || spare.isEmpty()
                                        ? Array.newInstance(KINDS.get(kind), length)
                                        : spare.pop());
            }
        }
        return parcel;
    }

    private synchronized Map<Long, Deque<Object>> takeSpares(long[] manifest) {
        if (spares.isEmpty()) {
            return Map.of();
        }
        Map<Long, Integer> wanted = new HashMap<>();
        for (long entry : manifest) {
            wanted.merge(entry, 1, Integer::sum);
        }
        Map<Long, Deque<Object>> taken = new HashMap<>();
        for (Iterator<Object> each = spares.iterator(); each.hasNext(); ) {
            Object array = each.next();
            if (wanted.merge(entry(array), -1, Integer::sum) >= 0) {
                taken.computeIfAbsent(entry(array), _ -> new ArrayDeque<>()).push(array);
                each.remove();
            }
        }
        return taken;
    }

    private static long entry(Object array) {
        return (long) Array.getLength(array) * KINDS.size()
                + KINDS.lastIndexOf(array.getClass().componentType());
    }
}
