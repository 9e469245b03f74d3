/** Open MPI's Java API. MPJ Express's has the same name, so that no program can get both. */
module mpi {
    requires transitive io.tandem;
    requires static org.jspecify;

    exports mpi;
}
