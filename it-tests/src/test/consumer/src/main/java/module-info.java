module example.ring {
    requires io.tandem;
    requires io.tandem.cannon;
    requires io.tandem.values;
    requires mpi;

    opens example.ring.data to
            io.tandem.values;
}
