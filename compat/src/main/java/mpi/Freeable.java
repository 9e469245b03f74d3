package mpi;

/** An object that a program releases, after which it is null in MPI's sense. */
public interface Freeable {
    /** Releases the object. Operations that already use it finish. */
    void free() throws MPIException;
}
