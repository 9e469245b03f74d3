package mpi;

/** The ways in which programs give up an object that holds nothing but memory. */
abstract class Collected implements Freeable {
    /** Leaves it to the garbage collector. */
    @Override
    public void free() {}

    /** As {@link #free}. */
    public void Free() {}

    /** As {@link #free}. mpiJava makes this public, and programs call it. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}
}
