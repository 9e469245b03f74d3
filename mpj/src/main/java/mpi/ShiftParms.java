package mpi;

/** A rank's partners in a {@link Cartcomm#Shift}. */
public class ShiftParms {
    public int rank_source;
    public int rank_dest;

    ShiftParms(int source, int destination) {
        rank_source = source;
        rank_dest = destination;
    }
}
