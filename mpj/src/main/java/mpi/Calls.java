package mpi;

import io.tandem.TandemException;
import java.lang.reflect.Array;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns what goes wrong in a call into an {@link MPIException} that names the call and the rank. */
final class Calls {
    private Calls() {}

    static <T extends @Nullable Object> T get(String name, Supplier<T> call) {
        try {
            return call.get();
        } catch (TandemException
                | IllegalArgumentException
                | IllegalStateException
                | IndexOutOfBoundsException
                | ArithmeticException e) {
            throw failure(name, e);
        }
    }

    static void run(String name, Runnable call) {
        get(name, () -> {
            call.run();
            return name;
        });
    }

    static <T> T present(@Nullable T argument, String what) {
        if (argument == null) {
            throw new IllegalArgumentException(what + " is null");
        }
        return argument;
    }

    static int notNegative(int value, String what) {
        if (value < 0) {
            throw new IllegalArgumentException(what + " " + value + " is negative");
        }
        return value;
    }

    /** Checks an array of which a call reads the first {@code needed} entries. */
    static <A> A entries(@Nullable A array, int needed, String what) {
        A given = present(array, "the array of " + what);
        if (Array.getLength(given) < needed) {
            throw new IllegalArgumentException(
                    needed + " " + what + " are needed, but there are " + Array.getLength(given));
        }
        return given;
    }

    private static MPIException failure(String name, RuntimeException cause) {
        int rank = Job.rank();
        return new MPIException(name + (rank < 0 ? "" : " on rank " + rank) + ": " + cause.getMessage(), cause);
    }
}
