package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/** Java's serialization, of several objects in one stream, so that what they share stays shared. */
final class Serial {
    private Serial() {}

    static byte[] write(@Nullable Object[] values) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            for (Object value : values) {
                out.writeObject(value);
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("an object cannot be serialised: " + e, e);
        }
        return bytes.toByteArray();
    }

    static @Nullable Object[] read(byte[] bytes, int offset, int length, int count) {
        @Nullable Object[] values = new Object[count];
        try (ObjectInputStream in = new Reader(new ByteArrayInputStream(bytes, offset, length))) {
            for (int i = 0; i < count; i++) {
                values[i] = in.readObject();
            }
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalArgumentException("an object cannot be deserialised: " + e, e);
        }
        return values;
    }

    /** Also finds the classes of a program that was loaded apart from this package. */
    private static final class Reader extends ObjectInputStream {
        Reader(InputStream in) throws IOException {
            super(in);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            try {
                return super.resolveClass(type);
            } catch (ClassNotFoundException _) {
                return Class.forName(
                        type.getName(), false, Thread.currentThread().getContextClassLoader());
            }
        }
    }
}
