package mpi;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Cuts a collective's array into a slice for each rank. */
record Parts(@Nullable Object array, int offset, Datatype type, boolean isSent) {
    static Parts sent(@Nullable Object array, int offset, Datatype type) {
        return new Parts(array, offset, Datatype.given(type), true);
    }

    static Parts received(@Nullable Object array, int offset, Datatype type) {
        return new Parts(array, offset, Datatype.given(type), false);
    }

    Slice[] even(int count, int ranks) {
        Slice[] parts = new Slice[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            parts[rank] = part((long) rank * count * type.Extent(), count);
        }
        return parts;
    }

    /**
     * Displacements count extents, as MPI says. MPJ Express counts array elements, which differs for derived types, so they
     * are read that way where extents would lead out of the array.
     */
    Slice[] uneven(int @Nullable [] givenCounts, int @Nullable [] givenDisplacements, int ranks) {
        int[] counts = Calls.entries(givenCounts, ranks, "counts");
        int[] displacements = Calls.entries(givenDisplacements, ranks, "displacements");
        long unit = type.Extent();
        int length = array != null && array.getClass().isArray() ? Array.getLength(array) : 0;
        for (int rank = 0; rank < ranks && unit != 1; rank++) {
            if (Slice.itemsThatFit(length, offset + displacements[rank] * unit, type) < counts[rank]) {
                unit = 1;
            }
        }
        Slice[] parts = new Slice[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            parts[rank] = part(displacements[rank] * unit, counts[rank]);
        }
        return parts;
    }

    private Slice part(long start, int count) {
        return isSent ? Slice.of(array, offset + start, count, type) : Slice.room(array, offset + start, count, type);
    }
}
