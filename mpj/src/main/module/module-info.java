/** MPJ Express's API. Open MPI's has the same name, so that no program can get both. */
module mpi {
    requires transitive io.tandem;
    requires static org.jspecify;

    exports mpi;
    exports mpjbuf;
    exports mpjdev;
}
