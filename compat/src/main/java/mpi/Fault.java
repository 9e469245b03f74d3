package mpi;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.TandemException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A mistake whose MPI error class is known, on its way to the {@link ErrorScope} of the call. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int errorClass;

    Fault(int errorClass, String message) {
        super(message);
        this.errorClass = errorClass;
    }

    /** Gives a class to an exception that Tandem or the JDK threw. */
    Fault(int errorClass, Exception cause) {
        super(cause.getMessage(), cause);
        this.errorClass = errorClass;
    }

    /** Returns the result of an action, or gives this class to an argument that it refuses. */
    static <T> T refusedAs(int errorClass, Supplier<T> action) {
        try {
            return action.get();
        } catch (IllegalArgumentException e) {
            throw new Fault(errorClass, e);
        }
    }

    /** Returns the result of an action, or gives this class to its failure to reach another job or a published name. */
    static <T> T unreachedAs(int errorClass, Supplier<T> action) {
        try {
            return action.get();
        } catch (TandemException e) {
            throw e.reason() == TandemException.Reason.JOIN_FAILED ? new Fault(errorClass, e) : e;
        }
    }

    static int requireCount(int count) {
        if (count < 0) {
            throw new Fault(MPI.ERR_COUNT, "count " + count + " is negative");
        }
        return count;
    }

    /** Checks an array of which a call reads the first {@code needed} entries. */
    static <A> A requireEntries(@Nullable A array, int needed, String what) {
        if (array == null || Array.getLength(array) < needed) {
            throw new Fault(
                    MPI.ERR_ARG,
                    "%d %s are needed, but %s"
                            .formatted(
                                    needed,
                                    what,
                                    array == null ? "the array is null" : "there are " + Array.getLength(array)));
        }
        return array;
    }

    /** Returns an array of just the entries that a call reads, which may be the one given. */
    static int[] firstEntries(int @Nullable [] array, int needed, String what) {
        return array != null && array.length == needed
                ? array
                : Arrays.copyOf(requireEntries(array, needed, what), needed);
    }

    int errorClass() {
        return errorClass;
    }

    /** Checks this rank's arguments for making something. If any rank's are refused, all throw, so that none is left waiting. */
    static <T> T checkedTogether(Communicator ranks, String made, Supplier<T> check) {
        T checked;
        try {
            checked = check.get();
        } catch (RuntimeException mistake) {
            ranks.allreduce(ranks.rank(), Reduction.MIN);
            throw mistake;
        }
        int mistaken = ranks.allreduce(ranks.size(), Reduction.MIN);
        if (mistaken < ranks.size()) {
            throw new Fault(
                    MPI.ERR_ARG, "cannot make the " + made + ": the arguments of rank " + mistaken + " were refused");
        }
        return checked;
    }
}
