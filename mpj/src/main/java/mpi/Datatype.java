package mpi;

import io.tandem.Layout;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which elements of an array make up one item. Sizes, bounds and displacements count elements, never bytes. */
public class Datatype extends Collected {
    private static final Layout NOTHING = Layout.of(Base.BYTE.element).repeat(0);

    /** Null if it is made of marks alone. */
    private final @Nullable Base base;

    private final Layout layout;
    private final Bounds bounds;
    private final int size;
    private final boolean isRun;

    Datatype(Base base) {
        this.base = base;
        layout = Layout.of(base.element);
        bounds = Bounds.ONE_ELEMENT;
        size = 1;
        isRun = true;
    }

    Datatype(Bounds marks) {
        this(null, NOTHING, marks, false);
    }

    private Datatype(@Nullable Base base, Layout data, Bounds bounds, boolean isRun) {
        this.base = base;
        this.bounds = bounds;
        this.isRun = isRun;
        layout = data.resized(base().bytes(bounds.lower()), base().bytes(bounds.extent()));
        size = Math.toIntExact(data.byteSize() / base().bytes(1));
    }

    /** Returns {@code count} items of a type, each one extent after the last. */
    public static Datatype Contiguous(int count, Datatype oldtype) {
        return Calls.get("Contiguous", () -> given(oldtype).repeat(count));
    }

    /** Returns {@code count} blocks of {@code blocklength} items, which start {@code stride} extents apart. */
    public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype) {
        return Calls.get("Vector", () -> given(oldtype).strided(count, blocklength, (long) stride * oldtype.Extent()));
    }

    /** As {@link #Vector}, with the stride in elements. */
    public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype) {
        return Calls.get("Hvector", () -> given(oldtype).strided(count, blocklength, stride));
    }

    /** Returns blocks of items, of which block i starts {@code displacements[i]} extents from the origin. */
    public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
        return Calls.get("Indexed", () -> given(oldtype).indexed(blocklengths, displacements, oldtype.Extent()));
    }

    /** As {@link #Indexed}, with the displacements in elements. */
    public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
        return Calls.get("Hindexed", () -> given(oldtype).indexed(blocklengths, displacements, 1));
    }

    /** As {@link #Hindexed}, with a type for each block. Apart from {@code LB} and {@code UB}, all need the same base. */
    public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types) {
        return Calls.get("Struct", () -> struct(blocklengths, displacements, 1, types));
    }

    /** Returns the number of elements in an item. */
    public int Size() {
        return size;
    }

    /** Returns the distance from one item to the next. */
    public int Extent() {
        return bounds.extent();
    }

    /** Returns the lower bound. */
    public int Lb() {
        return bounds.lower();
    }

    /** Returns the upper bound. */
    public int Ub() {
        return bounds.upper();
    }

    /** Does nothing, since a type is ready when it is made. */
    public void Commit() {}

    static Datatype given(@Nullable Datatype type) {
        return Calls.present(type, "the datatype");
    }

    Base base() {
        return base == null ? Base.BYTE : base;
    }

    Layout layout() {
        return layout;
    }

    /** Returns whether items are known to be consecutive elements. */
    boolean isRun() {
        return isRun;
    }

    Datatype repeat(int count) {
        Layout data = layout.repeat(Calls.notNegative(count, "the count"));
        return new Datatype(base, data, bounds.repeat(count, 0, Extent()), isRun);
    }

    private Datatype strided(int count, int blockLength, long stride) {
        Layout data = layout.stridedBytes(count, blockLength, base().bytes(stride));
        return new Datatype(base, data, bounds.repeat(blockLength, 0, Extent()).repeat(count, 0, stride), false);
    }

    private Datatype indexed(int[] lengths, int[] displacements, long unit) {
        Datatype[] types = new Datatype[Calls.entries(lengths, 0, "block lengths").length];
        Arrays.fill(types, this);
        return struct(lengths, displacements, unit, types);
    }

    private static Datatype struct(int[] lengths, int[] displacements, long unit, Datatype[] types) {
        int blocks = Calls.entries(lengths, 0, "block lengths").length;
        Calls.entries(displacements, blocks, "displacements");
        Calls.entries(types, blocks, "types");
        Base base = null;
        Bounds bounds = Bounds.NONE;
        for (int i = 0; i < blocks; i++) {
            Datatype type = given(types[i]);
            if (base != null && type.base != null && type.base != base) {
                throw new IllegalArgumentException("one array cannot hold both " + base + " and " + type.base);
            }
            base = base == null ? type.base : base;
            int length = Calls.notNegative(lengths[i], "the block length");
            bounds = bounds.with(type.bounds.repeat(length, displacements[i] * unit, type.Extent()));
        }
        int[] filled = IntStream.range(0, blocks)
                .filter(i -> lengths[i] > 0 && types[i].size > 0)
                .toArray();
        Layout data = filled.length == 0
                ? NOTHING
                : Layout.struct(
                        Arrays.stream(filled).mapToLong(i -> lengths[i]).toArray(),
                        Arrays.stream(filled)
                                .mapToLong(i -> types[i].base().bytes(displacements[i] * unit))
                                .toArray(),
                        Arrays.stream(filled).mapToObj(i -> types[i].layout).toArray(Layout[]::new));
        return new Datatype(base, data, bounds, false);
    }
}
