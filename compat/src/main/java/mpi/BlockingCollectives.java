package mpi;

import org.jspecify.annotations.Nullable;

/** The collectives of {@link Comm} that return when this rank's part is done. */
abstract class BlockingCollectives extends PointToPointCalls {
    /** Returns on no rank before all have called it. */
    public void barrier() throws MPIException {
        Transfers.barrier(this, blocking());
    }

    /** Copies the root's data to every other rank. */
    public void bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        Transfers.bcast(this, blocking(), buf, count, type, root);
    }

    /** Collects {@code recvcount} elements from each rank at the root, in rank order. */
    public void gather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        Transfers.gather(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** Gathers in place: {@code buf} is the root's whole result, which has its part already, and any other rank's part. */
    public void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        Transfers.gatherInPlace(this, blocking(), buf, count, type, root);
    }

    /** Collects rank p's part at the root, {@code displs[p]} extents into {@code recvbuf}. */
    public void gatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype,
            int root)
            throws MPIException {
        Transfers.gatherv(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root);
    }

    /** The root's side of a gatherv in place: its part is in {@code recvbuf} already. */
    public void gatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
            throws MPIException {
        Transfers.gathervAtRoot(this, blocking(), recvbuf, recvcount, displs, recvtype, root);
    }

    /** The side of a gatherv of any rank but the root. */
    public void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        Transfers.gatherv(this, blocking(), sendbuf, sendcount, sendtype, null, null, null, null, root);
    }

    /** Deals {@code sendcount} of the root's elements to each rank, in rank order. */
    public void scatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        Transfers.scatter(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** Scatters in place: {@code buf} is the root's whole data, where its part stays, and any other rank's part. */
    public void scatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        Transfers.scatterInPlace(this, blocking(), buf, count, type, root);
    }

    /** Deals to rank p the part that lies {@code displs[p]} extents into the root's {@code sendbuf}. */
    public void scatterv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] displs,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        Transfers.scatterv(this, blocking(), sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root);
    }

    /** The root's side of a scatterv in place: its part stays in {@code sendbuf}. */
    public void scatterv(@Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
            throws MPIException {
        Transfers.scattervAtRoot(this, blocking(), sendbuf, sendcount, displs, sendtype, root);
    }

    /** The side of a scatterv of any rank but the root. */
    public void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        Transfers.scatterv(this, blocking(), null, null, null, null, recvbuf, recvcount, recvtype, root);
    }

    /** A gather whose result every rank gets. */
    public void allGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        Transfers.allGather(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allGather in place: each rank's part is in its {@code buf} already. */
    public void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        Transfers.allGatherInPlace(this, blocking(), buf, count, type);
    }

    /** A gatherv whose result every rank gets. */
    public void allGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        Transfers.allGatherv(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
    }

    /** An allGatherv in place: each rank's part is in its {@code recvbuf} already. */
    public void allGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype)
            throws MPIException {
        Transfers.allGathervInPlace(this, blocking(), recvbuf, recvcount, displs, recvtype);
    }

    /** Sends the p-th {@code sendcount} elements to rank p, and receives rank p's as the p-th part. */
    public void allToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        Transfers.allToAll(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allToAll with a count for each rank, and a displacement in extents. */
    public void allToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        Transfers.allToAllv(
                this, blocking(), sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
    }

    /** An allToAll with a count and a datatype for each rank, and a displacement in bytes. */
    public void allToAllw(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        Transfers.allToAllw(
                this, blocking(), sendbuf, sendcount, sdispls, sendtypes, recvbuf, recvcount, rdispls, recvtypes);
    }

    /** An allGather among neighbours. Those in a grid are, for each dimension, the one below and then the one above. */
    public void neighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        NeighborTransfers.allGather(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allGatherv among neighbours. */
    public void neighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        NeighborTransfers.allGatherv(
                this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
    }

    /** An allToAll among neighbours. */
    public void neighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        NeighborTransfers.allToAll(this, blocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    }

    /** An allToAllv among neighbours. */
    public void neighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        NeighborTransfers.allToAllv(
                this, blocking(), sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
    }

    /** Combines all ranks' vectors, element by element, at the root. */
    public void reduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        Reductions.reduce(this, blocking(), sendbuf, recvbuf, count, type, op, root);
    }

    /** Reduces in place: {@code buf} is each rank's vector, and the root's result. */
    public void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        Reductions.reduce(this, blocking(), null, buf, count, type, op, root);
    }

    /** A reduce whose result every rank gets. */
    public void allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        Reductions.allReduce(this, blocking(), sendbuf, recvbuf, count, type, op);
    }

    /** Replaces {@code buf} by the combination of all ranks' {@code buf}. */
    public void allReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        Reductions.allReduce(this, blocking(), null, buf, count, type, op);
    }

    /** Combines all ranks' vectors, and deals {@code recvcounts[p]} elements of the result to rank p. */
    public void reduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        Reductions.reduceScatter(this, blocking(), sendbuf, recvbuf, recvcounts, type, op);
    }

    /** A reduceScatter in place: {@code buf} has the whole vector, and this rank's part replaces its start. */
    public void reduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) throws MPIException {
        Reductions.reduceScatter(this, blocking(), null, buf, recvcounts, type, op);
    }

    /** A reduceScatter that deals {@code recvcount} elements to every rank. */
    public void reduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
            throws MPIException {
        Reductions.reduceScatterBlock(this, blocking(), sendbuf, recvbuf, recvcount, type, op);
    }

    /** A reduceScatterBlock in place: {@code buf} has the whole vector, and this rank's part replaces its start. */
    public void reduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) throws MPIException {
        Reductions.reduceScatterBlock(this, blocking(), null, buf, recvcount, type, op);
    }
}
