package mpi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values in the order in which they were first set. Only {@code no_locks} and {@code host} have an effect. */
@SuppressWarnings("AvoidCommonTypeNames") // The name is Open MPI's.
public final class Info implements Freeable, Cloneable {
    private @Nullable Map<String, String> entries;

    /** Makes an info without keys. */
    public Info() throws MPIException {
        this(Map.of());
    }

    private Info(@Nullable Map<String, String> entries) {
        this.entries = entries == null ? null : Collections.synchronizedMap(new LinkedHashMap<>(entries));
    }

    static Info of(Map<String, String> entries) {
        return new Info(entries);
    }

    static Info none() {
        return new Info(null);
    }

    /** Sets a key of 1 to {@code MAX_INFO_KEY} characters to a value of at most {@code MAX_INFO_VAL}. */
    public void set(String key, String value) throws MPIException {
        ErrorScope.LOCAL.run(() -> entries().put(checkedKey(key), checkedValue(value)));
    }

    /** Returns a key's value, or null if it has none. */
    public @Nullable String get(String key) throws MPIException {
        return ErrorScope.LOCAL.<@Nullable String>call(() -> entries().get(checkedKey(key)));
    }

    /** Removes a key, which must be set. */
    public void delete(String key) throws MPIException {
        ErrorScope.LOCAL.run(() -> {
            if (entries().remove(checkedKey(key)) == null) {
                throw new Fault(MPI.ERR_INFO_NOKEY, "the info has no key \"" + key + "\"");
            }
        });
    }

    /** Returns the number of keys. */
    public int size() throws MPIException {
        return ErrorScope.LOCAL.call(() -> entries().size());
    }

    /** Returns the i-th key, counting from 0. */
    public String getKey(int i) throws MPIException {
        return ErrorScope.LOCAL.call(() -> List.copyOf(entries().keySet()).get(i));
    }

    /** Returns an independent copy. */
    public Info dup() throws MPIException {
        return ErrorScope.LOCAL.call(() -> new Info(entries()));
    }

    /** As {@link #dup}, with an unchecked exception. */
    @Override
    public Info clone() {
        return Handles.unchecked(this::dup);
    }

    @Override
    public void free() throws MPIException {
        if (isNull() || this == MPI.INFO_ENV) {
            throw ErrorScope.LOCAL.raise(MPI.ERR_INFO, "the info is predefined or has been freed");
        }
        entries = null;
    }

    /** Returns whether this is {@link MPI#INFO_NULL} or has been freed. */
    public boolean isNull() {
        return entries == null;
    }

    /** Returns {@code hints} with those of {@code info}, if any, laid over them. */
    static Map<String, String> merge(Map<String, String> hints, @Nullable Info info) {
        Map<String, String> merged = new LinkedHashMap<>(hints);
        if (info != null && info.entries != null) {
            merged.putAll(info.entries);
        }
        return merged;
    }

    Map<String, String> entries() {
        if (entries == null) {
            throw new Fault(MPI.ERR_INFO, "the info is null or has been freed");
        }
        return entries;
    }

    private static String checkedKey(@Nullable String key) {
        if (key == null || key.isEmpty() || key.length() > MPI.MAX_INFO_KEY) {
            throw new Fault(
                    MPI.ERR_INFO_KEY, "key \"%s\" must have 1 to %d characters".formatted(key, MPI.MAX_INFO_KEY));
        }
        return key;
    }

    private static String checkedValue(@Nullable String value) {
        if (value == null || value.length() > MPI.MAX_INFO_VAL) {
            throw new Fault(
                    MPI.ERR_INFO_VALUE, "a value must be a string of at most " + MPI.MAX_INFO_VAL + " characters");
        }
        return value;
    }
}
