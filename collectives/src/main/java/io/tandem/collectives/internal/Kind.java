package io.tandem.collectives.internal;

/** The collectives. A name that ends in V has a block of its own size for each peer. */
public enum Kind {
    BARRIER("barrier", false),
    BROADCAST("broadcast", false),
    GATHER("gather", false),
    GATHERV("gatherv", true),
    SCATTER("scatter", false),
    SCATTERV("scatterv", true),
    ALLGATHER("allgather", false),
    ALLGATHERV("allgatherv", true),
    ALLTOALL("alltoall", false),
    ALLTOALLV("alltoallv", true),
    NEIGHBOR_ALLTOALL("neighborAlltoall", true),
    REDUCE("reduce", false),
    ALLREDUCE("allreduce", false),
    REDUCE_SCATTER("reduceScatter", false),
    SCAN("scan", false),
    EXSCAN("exscan", false);

    private final String method;
    private final boolean hasBlocks;

    Kind(String method, boolean hasBlocks) {
        this.method = method;
        this.hasBlocks = hasBlocks;
    }

    /** Returns the name by which users call it. */
    public String method() {
        return method;
    }

    /** Returns whether sizes may differ from peer to peer. */
    public boolean hasBlocks() {
        return hasBlocks;
    }
}
