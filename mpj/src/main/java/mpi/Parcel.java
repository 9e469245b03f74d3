package mpi;

import io.tandem.ElementType;
import io.tandem.Span;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Objects as they travel: a label, and then pieces whose sizes it gives. Arrays of one primitive type go as they are, some
 * rows to a piece. Anything else is serialised, into the label if it fits.
 *
 * <pre>
 * label:  mark | tag of the pieces | pieces | base of the rows | serialised size | serialised data | each row's length
 * </pre>
 *
 * A label's size depends only on the number of objects. So a receiver can post room for it, and a probe tells that number.
 */
final class Parcel {
    /** No primitive array has this type, so Tandem refuses to receive a label into one. */
    static final ElementType LABEL_TYPE = ElementType.SHORT_INT;

    private static final int ENTRY_BYTES = LABEL_TYPE.byteSize();
    private static final int HEAD_BYTES = 80 * ENTRY_BYTES;
    private static final int MARK = 0x4f424a53;
    private static final int AT_TAG = 4;
    private static final int AT_PIECES = 8;
    private static final int AT_BASE = 12;
    private static final int AT_SIZE = 16;
    private static final int AT_DATA = 20;
    private static final int NULL_ROW = -1;

    /** Each piece costs a handshake. A broadcast fills new rows while they are still in the cache. */
    private static final int PIECE_BYTES = 1 << 20;

    /** The program's promise that it keeps no other reference to a row that it receives into. */
    static final boolean REUSES_ROWS = Boolean.getBoolean("tandem.mpj.reuseRows");

    private static final AtomicInteger TAGS = new AtomicInteger();

    private final ByteBuffer label;
    private final Base base;
    private final @Nullable Object[] rows;
    private final byte[] serialised;
    private int nextRow;

    private Parcel(ByteBuffer label, @Nullable Object[] rows, byte[] serialised) {
        this.label = label;
        this.rows = rows;
        this.serialised = serialised;
        base = Base.ofCode(label.getInt(AT_BASE));
    }

    /** Wraps objects for sending. Rows are not copied. */
    static Parcel of(@Nullable Object[] values) {
        Base base = baseOfRows(values);
        byte[] serialised = base == Base.OBJECT ? Serial.write(values) : new byte[0];
        ByteBuffer label = ByteBuffer.wrap(roomForLabel(values.length))
                .putInt(0, MARK)
                .putInt(AT_TAG, 1 + Math.floorMod(TAGS.getAndIncrement(), Integer.MAX_VALUE))
                .putInt(AT_BASE, base.code())
                .putInt(AT_SIZE, serialised.length);
        Parcel parcel = new Parcel(label, values, serialised);
        int pieces = 0;
        if (base != Base.OBJECT) {
            for (int row = 0; row < values.length; row++) {
                Object value = values[row];
                label.putInt(HEAD_BYTES + row * ENTRY_BYTES, value == null ? NULL_ROW : Array.getLength(value));
            }
            for (int row = 0; row < values.length; row = parcel.endOfPiece(row)) {
                pieces++;
            }
        } else if (serialised.length <= HEAD_BYTES - AT_DATA) {
            label.put(AT_DATA, serialised);
        } else {
            pieces = 1;
        }
        label.putInt(AT_PIECES, pieces);
        return parcel;
    }

    /** Returns the parcel that a label of {@code bytes} announces. Its pieces have yet to be filled. */
    static Parcel announcedBy(byte[] label, long bytes) {
        ByteBuffer fields = ByteBuffer.wrap(label);
        if (bytes < HEAD_BYTES || fields.getInt(0) != MARK) {
            throw new IllegalArgumentException("MPI.OBJECT is received, but primitives were sent");
        }
        return new Parcel(fields, new Object[(int) objectsIn(bytes)], new byte[fields.getInt(AT_SIZE)]);
    }

    static byte[] roomForLabel(int objects) {
        return new byte[Math.toIntExact(HEAD_BYTES + (long) objects * ENTRY_BYTES)];
    }

    static long objectsIn(long labelBytes) {
        return Math.max(0, labelBytes - HEAD_BYTES) / ENTRY_BYTES;
    }

    /** Returns a copy that shares nothing with the objects. */
    static @Nullable Object[] deepCopy(@Nullable Object[] values) {
        Parcel original = of(values);
        Parcel copy = announcedBy(original.label(), original.label().length);
        for (int piece = 0; piece < original.pieces(); piece++) {
            original.nextPiece().copyTo(copy.nextPiece());
        }
        return copy.open();
    }

    /** Lets rows land in those of the receiver that have the right type and length. */
    void landIn(Slice room) {
        if (base != Base.OBJECT && room.holdsObjects() && rows.length <= room.elements()) {
            @Nullable Object[] present = room.objects();
            for (int row = 0; row < rows.length; row++) {
                if (base.arrayClass.isInstance(present[row]) && Array.getLength(present[row]) == lengthOf(row)) {
                    rows[row] = present[row];
                }
            }
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
    byte[] label() {
        return label.array();
    }

    /** Returns the tag of the pieces, which is never zero. */
    int tag() {
        return label.getInt(AT_TAG);
    }

    int pieces() {
        return label.getInt(AT_PIECES);
    }

    /** Returns the type of the rows, or {@link Base#OBJECT} if the objects are serialised. */
    Base base() {
        return base;
    }

    /** Returns the next piece's memory. A receiver gets new rows as a rule, since the program may still hold those that they replace. */
    Span nextPiece() {
        if (base == Base.OBJECT) {
            return Span.of(serialised);
        }
        int first = nextRow;
        nextRow = endOfPiece(first);
        Object[] piece = (Object[]) Array.newInstance(base.arrayClass, nextRow - first);
        for (int i = 0; i < piece.length; i++) {
            place(first + i, piece, i);
        }
        return piece.length == 1 ? Span.ofArray(piece[0]) : Span.ofRows(piece, 0, piece.length);
    }

    /** Returns the objects, once all pieces are filled. */
    @Nullable
    Object[] open() {
        if (base != Base.OBJECT) {
            return rows;
        }
        return pieces() == 0
                ? Serial.read(label(), AT_DATA, serialised.length, rows.length)
                : Serial.read(serialised, 0, serialised.length, rows.length);
    }

    private void place(int row, Object[] piece, int index) {
        Object values = rows[row];
        if (values == null) {
            values = base.newArray(Math.max(0, lengthOf(row)));
            rows[row] = lengthOf(row) == NULL_ROW ? null : values;
        }
        piece[index] = values;
    }

    private int endOfPiece(int first) {
        int end = first + 1;
        long bytes = base.bytes(Math.max(0, lengthOf(first)));
        for (; end < rows.length; end++) {
            bytes += base.bytes(Math.max(0, lengthOf(end)));
            if (bytes > PIECE_BYTES) {
                break;
            }
        }
        return end;
    }

    private int lengthOf(int row) {
        return label.getInt(HEAD_BYTES + row * ENTRY_BYTES);
    }

    private static Base baseOfRows(@Nullable Object[] values) {
        Base base = null;
        for (Object value : values) {
            if (value != null) {
                base = base == null ? Base.of(value) : base;
                if (base == Base.OBJECT || !base.arrayClass.isInstance(value)) {
                    return Base.OBJECT;
                }
            }
        }
        return base == null ? Base.OBJECT : base;
    }
}
