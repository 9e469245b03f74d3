package io.tandem.internal.insight;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Turns lists of this package's records into bytes for the lifeline, and back. */
final class Wire {
    private static final int LONGEST_TEXT = 1000;

    private Wire() {}

    interface Writer<T> {
        void write(T item, DataOutputStream out) throws IOException;
    }

    interface Reader<T> {
        T read(DataInputStream in) throws IOException;
    }

    static <T> byte[] encode(Collection<T> items, Writer<T> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            writeAll(items, new DataOutputStream(bytes), writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static <T> List<T> decode(byte[] bytes, Reader<T> reader) {
        try {
            return readAll(new DataInputStream(new ByteArrayInputStream(bytes)), reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> void writeAll(Collection<T> items, DataOutputStream out, Writer<T> writer) throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(item, out);
        }
    }

    static <T> List<T> readAll(DataInputStream in, Reader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(reader.read(in));
        }
        return items;
    }

    static void writeText(String text, DataOutputStream out) throws IOException {
        out.writeUTF(text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
    }
}
