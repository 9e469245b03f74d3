package mpi;

import io.tandem.ElementType;
import io.tandem.Layout;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one element of a message lies in a buffer: a {@link Layout} with a name and attributes.
 *
 * <p>Sizes and bounds are reported in elements of the base type, which is that of the predefined type that this one was
 * built from. The base type of a struct or a pair is the byte.
 */
public final class Datatype implements Freeable, Cloneable {
    final BaseType base;
    final boolean predefined;

    /** The one type that the data consists of, or null if it is mixed. */
    final @Nullable ElementType element;

    /** Whether data may lie before the start of its buffer. */
    final boolean reachesBack;

    private final Attributes attributes = new Attributes(Attributes.Owner.DATATYPE);
    private @Nullable Layout layout;
    private @Nullable Layout untyped;
    private boolean committed;
    private boolean freed;
    private String name = "";

    /** Makes a predefined type, or without an element the null type. Its layout waits for its first use. */
    Datatype(String name, BaseType base, @Nullable ElementType element) {
        this.name = name;
        this.base = base;
        this.element = element;
        predefined = true;
        reachesBack = false;
        committed = element != null;
        freed = element == null;
    }

    private Datatype(BaseType base, Layout layout, boolean committed) {
        this.base = base;
        this.layout = layout;
        this.committed = committed || layout.byteSize() == 0;
        element = layout.elementType().orElse(null);
        predefined = false;
        reachesBack = layout.trueLowerBound() < 0 || layout.extent() < 0;
    }

    /** Returns {@code count} of {@code oldType}, end to end. */
    public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
        return derive(oldType, old -> old.repeat(Fault.requireCount(count)));
    }

    /** Returns {@code count} blocks of {@code blockLength} elements, which start {@code stride} extents apart. */
    public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return derive(oldType, old -> old.strided(Fault.requireCount(count), blockLength, stride));
    }

    /** As {@link #createVector}, with the stride in bytes. */
    public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return derive(oldType, old -> old.stridedBytes(Fault.requireCount(count), blockLength, stride));
    }

    /** Returns one block for each length, of which block i starts {@code displacements[i]} extents from the origin. */
    public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return derive(
                oldType,
                old -> old.indexed(
                        widen(blockLengths, blockLengths.length), widen(displacements, blockLengths.length)));
    }

    /** As {@link #createIndexed}, with the displacements in bytes. */
    public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return derive(
                oldType,
                old -> old.indexedBytes(
                        widen(blockLengths, blockLengths.length), widen(displacements, blockLengths.length)));
    }

    /** As {@link #createHIndexed}, with a type for each block. The extent is padded as a C struct's is. */
    public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types) throws MPIException {
        return ErrorScope.LOCAL.call(() -> {
            int fields = blockLengths.length;
            Layout[] layouts = Arrays.stream(Fault.requireEntries(types, fields, "datatypes"), 0, fields)
                    .map(type -> require(type).layout())
                    .toArray(Layout[]::new);
            Layout struct = Layout.struct(widen(blockLengths, fields), widen(displacements, fields), layouts);
            return new Datatype(BaseType.BYTE, struct, false);
        });
    }

    /** Returns {@code oldType} with another lower bound and extent, both in bytes. */
    public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
        Datatype resized = derive(oldType, old -> old.resized(lb, extent));
        resized.committed = oldType.committed;
        return resized;
    }

    /** Returns a copy that has this type's attributes, and is committed if this one is. */
    public Datatype dup() throws MPIException {
        Datatype copy = new Datatype(base, checkedLayout(), committed);
        attributes.copyTo(copy.attributes);
        return copy;
    }

    /** As {@link #dup}, with an unchecked exception. */
    @Override
    public Datatype clone() {
        return Handles.unchecked(this::dup);
    }

    /** Makes the type usable in communication. */
    public void commit() throws MPIException {
        checkedLayout();
        committed = true;
    }

    @Override
    public synchronized void free() throws MPIException {
        checkedLayout();
        if (predefined) {
            throw ErrorScope.LOCAL.raise(MPI.ERR_TYPE, name + " is predefined and cannot be freed");
        }
        committed = false;
        freed = true;
    }

    /** Returns whether this is {@link MPI#DATATYPE_NULL} or has been freed. */
    public boolean isNull() {
        return freed;
    }

    /** Returns the lower bound, in base elements. */
    public int getLb() throws MPIException {
        return inBaseElements(checkedLayout().lowerBound());
    }

    /** Returns the distance from one element to the next, in base elements. */
    public int getExtent() throws MPIException {
        return inBaseElements(checkedLayout().extent());
    }

    /** Returns where the data begins, in base elements, whatever {@link #createResized} has set. */
    public int getTrueLb() throws MPIException {
        return inBaseElements(checkedLayout().trueLowerBound());
    }

    /** Returns how far the data reaches from its beginning, in base elements. */
    public int getTrueExtent() throws MPIException {
        return inBaseElements(checkedLayout().trueExtent());
    }

    /** Returns the amount of data without its gaps, in base elements, or {@code UNDEFINED} if that exceeds an int. */
    public int getSize() throws MPIException {
        return inBaseElements(checkedLayout().byteSize());
    }

    /** Names the type. A name is cut to fewer than {@code MAX_OBJECT_NAME} characters. */
    public void setName(String name) throws MPIException {
        checkedLayout();
        this.name = ErrorScope.LOCAL.call(() -> Handles.name(name));
    }

    /** Returns the name, which is empty for a derived type that was given none. */
    public String getName() throws MPIException {
        return name;
    }

    /** Returns a new key for attributes of datatypes. */
    public static int createKeyval() throws MPIException {
        return Attributes.createKey(Attributes.Owner.DATATYPE);
    }

    /** Retires a key. Attributes that are set under it stay. */
    public static void freeKeyval(int keyval) throws MPIException {
        Attributes.freeKey(Attributes.Owner.DATATYPE, keyval);
    }

    /** Keeps a copy of a serializable value. */
    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        checkedLayout();
        attributes.set(keyval, value, ErrorScope.LOCAL);
    }

    /** Returns a copy of the value, or null if there is none. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        checkedLayout();
        return attributes.get(keyval, ErrorScope.LOCAL);
    }

    /** Removes the value, if there is one. */
    public void deleteAttr(int keyval) throws MPIException {
        checkedLayout();
        attributes.delete(keyval, ErrorScope.LOCAL);
    }

    static Datatype require(@Nullable Datatype type) {
        if (type == null || type.freed) {
            throw new Fault(MPI.ERR_TYPE, "the datatype is null or has been freed");
        }
        return type;
    }

    static Datatype requireCommitted(@Nullable Datatype type) {
        if (type != null && type.committed) {
            return type;
        }
        require(type);
        throw new Fault(MPI.ERR_TYPE, "the datatype needs commit() before it is used in communication");
    }

    long bytesOf(int count) {
        return Math.multiplyExact(layout().byteSize(), Fault.requireCount(count));
    }

    /** Layouts are immutable, so threads may race to make a predefined one. */
    Layout layout() {
        Layout known = layout;
        if (known == null) {
            known = layoutOf(Objects.requireNonNull(element));
            layout = known;
        }
        return known;
    }

    /** Returns the layout for data that is only moved. As in Open MPI, the two sides' types are not compared. */
    Layout untyped() {
        Layout known = untyped;
        if (known == null) {
            known = layout().packedAs(ElementType.BYTE);
            untyped = known;
        }
        return known;
    }

    /** Returns this type or, if it has been freed, its like. Whoever holds this type's monitor keeps it from being freed. */
    Datatype usable() {
        if (!freed) {
            return this;
        }
        Datatype standIn = new Datatype(base, layout(), true);
        standIn.name = name;
        return standIn;
    }

    Layout checkedLayout() throws MPIException {
        try {
            return require(this).layout();
        } catch (Fault fault) {
            throw ErrorScope.LOCAL.raise(fault);
        }
    }

    private int inBaseElements(long bytes) {
        return Handles.intOrUndefined(bytes / base.bytes());
    }

    private static Datatype derive(Datatype oldType, UnaryOperator<Layout> constructor) throws MPIException {
        return ErrorScope.LOCAL.call(
                () -> new Datatype(require(oldType).base, constructor.apply(oldType.layout()), false));
    }

    private static long[] widen(int[] values, int blocks) {
        return Arrays.stream(Fault.requireEntries(values, blocks, "displacements"), 0, blocks)
                .asLongStream()
                .toArray();
    }

    private static Layout layoutOf(ElementType element) {
        return switch (element) {
            case SHORT_INT -> paddedPair(ElementType.SHORT, Integer.BYTES, element);
            case LONG_INT -> paddedPair(ElementType.LONG, Long.BYTES, element);
            case DOUBLE_INT -> paddedPair(ElementType.DOUBLE, Double.BYTES, element);
            default -> Layout.of(element);
        };
    }

    /** MPI's pairs are C structs, with the padding that Tandem's leave out. */
    private static Layout paddedPair(ElementType value, long indexOffset, ElementType pair) {
        return Layout.struct(
                        new long[] {1, 1}, new long[] {0, indexOffset}, Layout.of(value), Layout.of(ElementType.INT))
                .packedAs(pair);
    }
}
