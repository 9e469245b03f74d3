package mpi;

import io.tandem.Layout;
import io.tandem.Span;
import java.lang.reflect.Array;
import java.util.Arrays;
import mpjbuf.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The array, offset, count and type that a call names, checked.
 *
 * @param growing the buffer that the array belongs to, if data is to be received into one
 */
record Slice(
        Object array,
        int offset,
        int count,
        Datatype type,
        @Nullable Buffer growing) {
    /** Returns data that must all lie within the array. */
    static Slice of(@Nullable Object buf, long offset, int count, Datatype type) {
        if (buf instanceof Buffer packed) {
            return new Slice(packed.array(), 0, packed.getSize(), MPI.PACKED, null);
        }
        Slice slice = room(buf, offset, count, type);
        if (slice.count < count) {
            throw new IllegalArgumentException("offset %d and count %d do not fit %s"
                    .formatted(offset, count, buf == null ? "a null array" : "an array of " + Array.getLength(buf)));
        }
        return slice;
    }

    /** Returns room for up to {@code count} items: for as many as the array holds. */
    static Slice room(@Nullable Object buf, long offset, int count, Datatype type) {
        Calls.notNegative(count, "the count");
        Base base = Datatype.given(type).base();
        if (buf instanceof Buffer packed) {
            return new Slice(packed.array(), 0, Math.max(count, packed.array().length), MPI.PACKED, packed);
        }
        if (count == 0 || type.Size() == 0 || buf == null) {
            return new Slice(base.newArray(0), 0, type.Size() == 0 ? count : 0, type, null);
        }
        if (!base.arrayClass.isInstance(buf)) {
            throw new IllegalArgumentException("a datatype of MPI.%s needs a buffer of type %s, not %s"
                    .formatted(
                            base,
                            base.arrayClass.getSimpleName(),
                            buf.getClass().getSimpleName()));
        }
        int length = Array.getLength(buf);
        if (offset < 0 || offset > length) {
            throw new IllegalArgumentException("offset " + offset + " is outside an array of " + length);
        }
        return new Slice(buf, (int) offset, (int) Math.min(count, itemsThatFit(length, offset, type)), type, null);
    }

    static long itemsThatFit(int length, long offset, Datatype type) {
        long below = offset + first(type);
        long above = length - offset - end(type);
        if (below < 0 || above < 0) {
            return 0;
        }
        int extent = type.Extent();
        return extent == 0 ? Integer.MAX_VALUE : 1 + (extent > 0 ? above / extent : below / -extent);
    }

    Base base() {
        return type.base();
    }

    boolean holdsObjects() {
        return base() == Base.OBJECT;
    }

    int elements() {
        return Math.multiplyExact(count, type.Size());
    }

    long bytes() {
        return base().bytes(elements());
    }

    /** Returns whether Tandem can receive straight into {@link #span}. */
    boolean isPlain() {
        return type.isRun() && growing == null;
    }

    /** Objects are safe where a receive replaces them and does not change them. */
    @SuppressWarnings("ReferenceEquality") // Arrays have no other equality.
    boolean mayBeOverwrittenBy(Slice received) {
        if (holdsObjects()) {
            return array == received.array && Parcel.REUSES_ROWS;
        }
        return array == received.array && (!received.isPlain() || span().overlaps(received.span()));
    }

    Span span() {
        Span all = Span.ofArray(array);
        return type.isRun() || elements() == 0
                ? all.slice(offset, elements())
                : all.slice(offset, 0).as(type.layout(), count);
    }

    /** Returns the primitives, copied if a call would overwrite them as it fills another slice. */
    Span apartFrom(Slice received) {
        if (!mayBeOverwrittenBy(received)) {
            return span();
        }
        Slice copy = blank();
        copyTo(copy);
        return copy.span();
    }

    /** Returns an empty slice of the same items, in a new array of the same class. */
    Slice blank() {
        long reach = Math.max(0, count - 1) * (long) type.Extent();
        int origin = Math.toIntExact(Math.max(0, -first(type) - Math.min(0, reach)));
        int length = Math.toIntExact(origin + Math.max(0, end(type) + Math.max(0, reach)));
        return new Slice(Array.newInstance(array.getClass().componentType(), length), origin, count, type, null);
    }

    /** Stores primitives, which may be fewer than there is room for. */
    void fill(Span packed) {
        if (growing != null) {
            growing.setSize(Math.toIntExact(packed.byteSize()));
            packed.copyTo(Span.of(growing.array()));
            return;
        }
        requireRoom(packed.byteSize() / base().bytes(1));
        try {
            packed.copyTo(span());
        } catch (IllegalArgumentException namesAnElementTwice) {
            Object values = base().newArray((int) (packed.byteSize() / base().bytes(1)));
            packed.copyTo(Span.ofArray(values));
            scatter(values);
        }
    }

    @Nullable
    Object[] objects() {
        Object[] all = (Object[]) array;
        return type.isRun()
                ? Arrays.copyOfRange(all, offset, offset + elements())
                : Arrays.stream(indices()).mapToObj(index -> all[index]).toArray();
    }

    /** Stores objects, which may be fewer than there is room for. */
    void fill(@Nullable Object[] values) {
        requireRoom(values.length);
        Class<?> wanted = array.getClass().componentType();
        for (Object value : values) {
            if (value != null && !wanted.isInstance(value)) {
                throw new IllegalArgumentException("an array of %s cannot hold the %s that was sent"
                        .formatted(wanted.getTypeName(), value.getClass().getTypeName()));
            }
        }
        if (type.isRun()) {
            System.arraycopy(values, 0, array, offset, values.length);
        } else {
            scatter(values);
        }
    }

    /** Stores the data in another slice. Objects are shared, unless a later receive could change them. */
    void copyTo(Slice target) {
        if (elements() == 0) {
            return;
        }
        target.requireBase(base());
        if (holdsObjects()) {
            target.fill(Parcel.REUSES_ROWS ? Parcel.deepCopy(objects()) : objects());
        } else {
            target.fill(span());
        }
    }

    /** Packed bytes go with every primitive type. */
    void requireBase(Base sent) {
        boolean packed = (sent == Base.BYTE || base() == Base.BYTE) && sent != Base.OBJECT && !holdsObjects();
        if (sent != base() && !packed) {
            throw new IllegalArgumentException("MPI." + sent + " was sent, but MPI." + base() + " is received");
        }
    }

    /** Returns {@code items} from this slice's start on, which must fit the array. */
    Slice withCount(int items) {
        return of(array, offset, items, type);
    }

    private void requireRoom(long elements) {
        if (elements > elements()) {
            throw new IllegalArgumentException("%d elements were sent, but the count and the array leave room for %d"
                    .formatted(elements, elements()));
        }
    }

    private void scatter(Object values) {
        int[] indices = indices();
        for (int i = 0; i < Array.getLength(values); i++) {
            System.arraycopy(values, i, array, indices[i], 1);
        }
    }

    /** Has the layout pick from a stand-in for the array, whose elements hold their own indices, a byte at a time. */
    private int[] indices() {
        int[] indices = new int[elements()];
        int width = (int) base().bytes(1);
        int length = Array.getLength(array);
        byte[] digits = new byte[Math.multiplyExact(length, width)];
        byte[] picked = new byte[Math.multiplyExact(indices.length, width)];
        for (int shift = 0; shift < Integer.SIZE && length >>> shift > 0 && indices.length > 0; shift += Byte.SIZE) {
            for (int i = 0; i < length; i++) {
                digits[i * width] = (byte) (i >>> shift);
            }
            Span.of(digits, offset * width, 0).as(type.layout(), count).copyTo(Span.of(picked));
            for (int i = 0; i < indices.length; i++) {
                indices[i] |= Byte.toUnsignedInt(picked[i * width]) << shift;
            }
        }
        return indices;
    }

    private static long first(Datatype type) {
        return type.layout().trueLowerBound() / type.base().bytes(1);
    }

    private static long end(Datatype type) {
        Layout layout = type.layout();
        return (layout.trueLowerBound() + layout.trueExtent()) / type.base().bytes(1);
    }
}
