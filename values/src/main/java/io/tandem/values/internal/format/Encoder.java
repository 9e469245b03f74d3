package io.tandem.values.internal.format;

import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.IdentityObjectIntMap;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a value. Each object starts with one of the marks below. For one thread at a time. */
final class Encoder {
    static final int NULL = 0;

    /** The number of an object that is already in the message follows. */
    static final int SEEN = 1;

    /** A class's name and fingerprint follow, and then the object. Larger marks stand for the classes named so far. */
    static final int NEW_CLASS = 2;

    static final int PIECE_BYTES = 64 * 1024;
    private static final int IDS_KEPT = 32;
    private static final int ABSENT = -1;
    private static final int UNFINISHED = -2;

    final Output output = new Output(new Pieces(), PIECE_BYTES);
    private final Slot root;
    private final Depth depth = new Depth();
    private final IdentityObjectIntMap<Object> ids = new IdentityObjectIntMap<>(8);
    private final List<byte[]> body = new ArrayList<>();
    private final List<Object> arrays = new ArrayList<>();
    private long message;
    private int lastMark;

    Encoder(Slots slots) {
        root = slots.root(Object.class);
    }

    Parcel encode(@Nullable Object value, int levels) throws ReflectiveOperationException {
        message++;
        lastMark = NEW_CLASS;
        depth.limitTo(levels);
        try {
            write(value, root);
            output.flush();
            return new Parcel(List.copyOf(body), List.copyOf(arrays));
        } finally {
            output.reset();
            ids.clear(IDS_KEPT);
            body.clear();
            arrays.clear();
        }
    }

    void write(@Nullable Object value, Slot slot) throws ReflectiveOperationException {
        if (value == null) {
            output.writeVarInt(NULL, true);
            return;
        }
        Form form = slot.formOf(value.getClass());
        if (form.identity == Form.Identity.NONE) {
            writeClass(form);
            form.write(this, value);
        } else {
            writeOnce(value, form);
        }
    }

    void attach(Object array) {
        arrays.add(array);
    }

    private void writeOnce(Object value, Form form) throws ReflectiveOperationException {
        int id = ids.get(value, ABSENT);
        if (id != ABSENT) {
            if (id == UNFINISHED) {
                throw Refusal.unsendable(
                        form.type, "contains itself, but can only be built after its contents; use a plain class");
            }
            output.writeVarInt(SEEN, true);
            output.writeVarInt(id, true);
            return;
        }
        id = ids.size;
        boolean late = form.identity == Form.Identity.LATE;
        ids.put(value, late ? UNFINISHED : id);
        writeClass(form);
        depth.enter();
        form.write(this, value);
        depth.leave();
        if (late) {
            ids.put(value, id);
        }
    }

    private void writeClass(Form form) {
        if (form.namedIn == message) {
            output.writeVarInt(form.number, true);
            return;
        }
        form.namedIn = message;
        form.number = ++lastMark;
        output.writeVarInt(NEW_CLASS, true);
        Strings.write(output, form.type.getName());
        output.writeInt(form.fingerprint());
    }

    private final class Pieces extends OutputStream {
        @Override
        public void write(int value) {
            body.add(new byte[] {(byte) value});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            body.add(Arrays.copyOfRange(bytes, offset, offset + length));
        }
    }
}
