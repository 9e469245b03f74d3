package io.tandem.internal.dialect;

import io.tandem.Group;
import java.util.Arrays;
import java.util.stream.IntStream;

/** MPI's questions about groups that {@link Group} does not answer itself. */
public final class Groups {
    private Groups() {}

    public static boolean haveSameMembers(Group one, Group other) {
        return one.size() == other.size() && one.difference(other).size() == 0;
    }

    /** Returns the ranks that ranges name in a group of {@code size}. Each is a first rank, a last rank and a stride. */
    public static int[] ranksIn(int[][] ranges, int size) {
        return Arrays.stream(ranges).flatMapToInt(range -> ranksIn(range, size)).toArray();
    }

    private static IntStream ranksIn(int[] range, int size) {
        long steps = range.length < 3 || range[2] == 0 ? -1 : Math.floorDiv((long) range[1] - range[0], range[2]);
        if (steps < 0 || steps >= size) {
            throw new IllegalArgumentException(
                    "%s is not a range of ranks in a group of %d".formatted(Arrays.toString(range), size));
        }
        return IntStream.rangeClosed(0, (int) steps).map(step -> range[0] + step * range[2]);
    }
}
