package mpi;

/** What a program may give up. The garbage collector does so anyway, and it stays usable meanwhile. */
public interface Freeable {
    void free();
}
