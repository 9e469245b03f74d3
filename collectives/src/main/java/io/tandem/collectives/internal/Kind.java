package io.tandem.collectives.internal;

/** The collectives. A name that ends in V has a block of its own size for each peer. */
public enum Kind {
    BARRIER,
    BROADCAST,
    GATHER,
    GATHERV,
    SCATTER,
    SCATTERV,
    ALLGATHER,
    ALLGATHERV,
    ALLTOALL,
    ALLTOALLV,
    NEIGHBOR_ALLTOALL,
    REDUCE,
    ALLREDUCE,
    REDUCE_SCATTER,
    SCAN,
    EXSCAN
}
