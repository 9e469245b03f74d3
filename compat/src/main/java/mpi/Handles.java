package mpi;

/** Conventions that several kinds of MPI object share. */
final class Handles {
    interface Maker<T> {
        T make() throws MPIException;
    }

    private Handles() {}

    /** For {@code clone}, which cannot throw what {@code dup} does. */
    static <T> T unchecked(Maker<T> maker) {
        try {
            return maker.make();
        } catch (MPIException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    static String name(String given) {
        return given.substring(0, Math.min(given.length(), MPI.MAX_OBJECT_NAME - 1));
    }

    static int intOrUndefined(long value) {
        return value == (int) value ? (int) value : MPI.UNDEFINED;
    }
}
