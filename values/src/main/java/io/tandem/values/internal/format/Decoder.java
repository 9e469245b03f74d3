package io.tandem.values.internal.format;

import com.esotericsoftware.kryo.io.Input;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one value from what an {@link Encoder} wrote. Every class has to pass the slot in which it is found. */
final class Decoder {
    final Input input;
    private final Depth depth = new Depth();
    private final List<Class<?>> classes = new ArrayList<>();
    private final List<@Nullable Object> objects = new ArrayList<>();
    private final Iterator<Object> arrays;
    private long unclaimedBytes;

    Decoder(Parcel parcel, int levels) {
        depth.limitTo(levels);
        arrays = parcel.arrays().iterator();
        List<byte[]> body = parcel.body();
        for (byte[] piece : body) {
            unclaimedBytes += piece.length;
        }
        input = body.size() == 1 ? new Input(body.getFirst()) : new Input(joined(body), Encoder.PIECE_BYTES);
    }

    private static InputStream joined(List<byte[]> pieces) {
        List<InputStream> streams = new ArrayList<>();
        for (byte[] piece : pieces) {
            streams.add(new ByteArrayInputStream(piece));
        }
        return new SequenceInputStream(Collections.enumeration(streams));
    }

    @Nullable
    Object read(Slot slot) throws ReflectiveOperationException {
        int mark = input.readVarInt(true);
        if (mark == Encoder.NULL) {
            return null;
        }
        Object value;
        if (mark == Encoder.SEEN) {
            value = entry(objects, input.readVarInt(true));
        } else {
            Form form = mark == Encoder.NEW_CLASS
                    ? readClass(slot)
                    : slot.formOf(entry(classes, mark - Encoder.NEW_CLASS - 1));
            if (form.identity == Form.Identity.NONE) {
                return form.read(this, -1);
            }
            int id = objects.size();
            objects.add(null);
            depth.enter();
            value = form.read(this, id);
            depth.leave();
            created(id, value);
        }
        // It may have come in another slot, or be a stand-in.
        slot.bound.check(value.getClass());
        return value;
    }

    void readAll(@Nullable Object[] into, Slot slot) throws ReflectiveOperationException {
        for (int i = 0; i < into.length; i++) {
            into[i] = read(slot);
        }
    }

    void created(int id, Object value) {
        objects.set(id, value);
    }

    /** Reads a number of elements. Each takes a byte at least, so a short message cannot ask for much memory. */
    int readCount() {
        int count = input.readVarInt(true);
        unclaimedBytes -= count;
        if (count < 0 || unclaimedBytes < 0) {
            throw Refusal.malformed();
        }
        return count;
    }

    Object nextAttached(Class<?> type) {
        Object array = arrays.hasNext() ? arrays.next() : null;
        if (array == null || array.getClass() != type) {
            throw Refusal.malformed();
        }
        return array;
    }

    void checkEnd() {
        if (!input.end() || arrays.hasNext()) {
            throw Refusal.malformed();
        }
    }

    private Form readClass(Slot slot) {
        Form form = slot.formOf(Strings.read(input));
        if (input.readInt() != form.fingerprint()) {
            throw new Refusal(form.type.getName() + " has other fields on the sender than on this rank");
        }
        classes.add(form.type);
        return form;
    }

    private static <T> T entry(List<? extends @Nullable T> table, int index) {
        T entry = index >= 0 && index < table.size() ? table.get(index) : null;
        if (entry == null) {
            throw Refusal.malformed();
        }
        return entry;
    }
}
