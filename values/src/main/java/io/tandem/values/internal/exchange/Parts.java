package io.tandem.values.internal.exchange;

import io.tandem.values.internal.format.Parcel;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** A parcel as a row of primitive arrays, and the manifest from which a receiver makes room for them. */
final class Parts {
    /** An entry of a manifest is a length times the number of these, plus an index. The first is a piece of the body. */
    private static final List<Class<?>> KINDS = List.of(
            byte.class, byte.class, boolean.class, char.class, short.class, int.class, long.class, float.class, double.class);

    private Parts() {}

    static List<Object> of(Parcel parcel) {
        List<Object> parts = new ArrayList<>(parcel.body());
        parts.addAll(parcel.arrays());
        return parts;
    }

    static long[] manifest(Parcel parcel) {
        List<Object> parts = of(parcel);
        long[] manifest = new long[parts.size()];
        for (int i = 0; i < manifest.length; i++) {
            Object part = parts.get(i);
            int kind = i < parcel.body().size() ? 0 : KINDS.lastIndexOf(part.getClass().componentType());
            manifest[i] = (long) Array.getLength(part) * KINDS.size() + kind;
        }
        return manifest;
    }

    static Parcel allocate(long[] manifest) {
        Parcel parcel = new Parcel(new ArrayList<>(), new ArrayList<>());
        for (long entry : manifest) {
            int kind = (int) (entry % KINDS.size());
            int length = (int) (entry / KINDS.size());
            if (kind == 0) {
                parcel.body().add(new byte[length]);
            } else {
                parcel.arrays().add(Array.newInstance(KINDS.get(kind), length));
            }
        }
        return parcel;
    }
}
