package mpi;

import org.jspecify.annotations.Nullable;

/** A count that may exceed an {@code int}. */
@SuppressWarnings("ComparableType") // In Open MPI it compares with any object.
public final class Count implements Comparable<Object> {
    private long count;

    public Count(long count) {
        this.count = count;
    }

    public long getCount() {
        return count;
    }

    public void setCount(long count) {
        this.count = count;
    }

    /** Orders counts by value, and before any other object. */
    @Override
    public int compareTo(Object obj) {
        return obj instanceof Count other ? Long.compare(count, other.count) : -1;
    }

    @Override
    public boolean equals(@Nullable Object obj) {
        return obj instanceof Count other && count == other.count;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(count);
    }
}
