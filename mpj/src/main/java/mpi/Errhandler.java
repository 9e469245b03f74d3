package mpi;

/** A communicator remembers its handler. As in MPJ Express, a failed call throws {@link MPIException} under either. */
public class Errhandler {
    Errhandler() {}
}
