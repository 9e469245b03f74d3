package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An attribute's value, serialized as Open MPI's are, so that neither its setter nor a getter can change it. */
final class FrozenValue {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    /** The program's classes may come from a loader that this package cannot see, as under the source launcher. */
    private final Map<String, Class<?>> classesByName = new HashMap<>();

    FrozenValue(@Nullable Object value) throws MPIException {
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            @Override
            protected void annotateClass(Class<?> type) {
                classesByName.put(type.getName(), type);
            }
        }) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new MPIException(MPI.ERR_ARG, "an attribute's value must be serializable", e);
        }
    }

    @Nullable
    Object thaw() throws MPIException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) {
                return Objects.requireNonNull(classesByName.get(description.getName()));
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new MPIException(e);
        }
    }
}
