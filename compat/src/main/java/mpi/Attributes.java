package mpi;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The attributes of one communicator, datatype or window. */
final class Attributes {
    enum Owner {
        COMMUNICATOR,
        DATATYPE,
        WINDOW
    }

    private static final int FIRST_USER_KEY = 16;
    private static final AtomicInteger NEXT_KEY = new AtomicInteger(FIRST_USER_KEY);
    private static final Map<Integer, Owner> OWNERS_BY_KEY = new ConcurrentHashMap<>();

    private final Owner owner;
    private final Map<Integer, FrozenValue> values = new ConcurrentHashMap<>();

    Attributes(Owner owner) {
        this.owner = owner;
    }

    static int createKey(Owner owner) {
        int key = NEXT_KEY.getAndIncrement();
        OWNERS_BY_KEY.put(key, owner);
        return key;
    }

    static void freeKey(Owner owner, int key) throws MPIException {
        if (!OWNERS_BY_KEY.remove(key, owner)) {
            throw unknownKey(owner, key, ErrorScope.LOCAL);
        }
    }

    void set(int key, @Nullable Object value, ErrorScope errors) throws MPIException {
        requireKey(key, errors);
        values.put(key, new FrozenValue(value));
    }

    @Nullable
    Object get(int key, ErrorScope errors) throws MPIException {
        requireKey(key, errors);
        FrozenValue value = values.get(key);
        return value == null ? null : value.thaw();
    }

    void delete(int key, ErrorScope errors) throws MPIException {
        requireKey(key, errors);
        values.remove(key);
    }

    void copyTo(Attributes duplicate) {
        duplicate.values.putAll(values);
    }

    /** A freed key lives on wherever an attribute still has it. */
    private void requireKey(int key, ErrorScope errors) throws MPIException {
        if (OWNERS_BY_KEY.get(key) != owner && !values.containsKey(key)) {
            throw unknownKey(owner, key, errors);
        }
    }

    private static MPIException unknownKey(Owner owner, int key, ErrorScope errors) {
        return errors.raise(
                MPI.ERR_KEYVAL, "key %d is predefined, freed, or not from createKeyval for a %s".formatted(key, owner));
    }
}
