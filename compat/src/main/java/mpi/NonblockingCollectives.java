package mpi;

import org.jspecify.annotations.Nullable;

/** The collectives of {@link Comm} that return a request. Each takes the arguments of its blocking form. */
abstract class NonblockingCollectives extends BlockingCollectives {
    /** Starts a barrier. */
    public Request iBarrier() throws MPIException {
        return request(Transfers.barrier(this, starting()));
    }

    /** Starts a bcast. */
    public Request iBcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return request(Transfers.bcast(this, starting(), buf, count, type, root));
    }

    /** Starts a gather. */
    public Request iGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(
                Transfers.gather(this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** Starts a gather in place. */
    public Request iGather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return request(Transfers.gatherInPlace(this, starting(), buf, count, type, root));
    }

    /** Starts a gatherv. */
    public Request iGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(Transfers.gatherv(
                this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root));
    }

    /** Starts the root's side of a gatherv in place. */
    public Request iGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
            throws MPIException {
        return request(Transfers.gathervAtRoot(this, starting(), recvbuf, recvcount, displs, recvtype, root));
    }

    /** Starts the side of a gatherv of any rank but the root. */
    public Request iGatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        return request(Transfers.gatherv(this, starting(), sendbuf, sendcount, sendtype, null, null, null, null, root));
    }

    /** Starts a scatter. */
    public Request iScatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(
                Transfers.scatter(this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** Starts a scatter in place. */
    public Request iScatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return request(Transfers.scatterInPlace(this, starting(), buf, count, type, root));
    }

    /** Starts a scatterv. */
    public Request iScatterv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] displs,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return request(Transfers.scatterv(
                this, starting(), sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** Starts the root's side of a scatterv in place. */
    public Request iScatterv(@Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
            throws MPIException {
        return request(Transfers.scattervAtRoot(this, starting(), sendbuf, sendcount, displs, sendtype, root));
    }

    /** Starts the side of a scatterv of any rank but the root. */
    public Request iScatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        return request(
                Transfers.scatterv(this, starting(), null, null, null, null, recvbuf, recvcount, recvtype, root));
    }

    /** Starts an allGather. */
    public Request iAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(
                Transfers.allGather(this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts an allGather in place. */
    public Request iAllGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return request(Transfers.allGatherInPlace(this, starting(), buf, count, type));
    }

    /** Starts an allGatherv. */
    public Request iAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return request(Transfers.allGatherv(
                this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
    }

    /** Starts an allGatherv in place. */
    public Request iAllGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype)
            throws MPIException {
        return request(Transfers.allGathervInPlace(this, starting(), recvbuf, recvcount, displs, recvtype));
    }

    /** Starts an allToAll. */
    public Request iAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(
                Transfers.allToAll(this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts an allToAllv. */
    public Request iAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return request(Transfers.allToAllv(
                this, starting(), sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype));
    }

    /** Starts an allToAllw. */
    public Request iAllToAllw(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        return request(Transfers.allToAllw(
                this, starting(), sendbuf, sendcount, sdispls, sendtypes, recvbuf, recvcount, rdispls, recvtypes));
    }

    /** Starts a neighborAllGather. */
    public Request iNeighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(NeighborTransfers.allGather(
                this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts a neighborAllGatherv. */
    public Request iNeighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return request(NeighborTransfers.allGatherv(
                this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
    }

    /** Starts a neighborAllToAll. */
    public Request iNeighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return request(NeighborTransfers.allToAll(
                this, starting(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** Starts a neighborAllToAllv. */
    public Request iNeighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return request(NeighborTransfers.allToAllv(
                this, starting(), sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype));
    }

    /** Starts a reduce. */
    public Request iReduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return request(Reductions.reduce(this, starting(), sendbuf, recvbuf, count, type, op, root));
    }

    /** Starts a reduce in place. */
    public Request iReduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        return request(Reductions.reduce(this, starting(), null, buf, count, type, op, root));
    }

    /** Starts an allReduce. */
    public Request iAllReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return request(Reductions.allReduce(this, starting(), sendbuf, recvbuf, count, type, op));
    }

    /** Starts an allReduce in place. */
    public Request iAllReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return request(Reductions.allReduce(this, starting(), null, buf, count, type, op));
    }

    /** Starts a reduceScatter. */
    public Request iReduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        return request(Reductions.reduceScatter(this, starting(), sendbuf, recvbuf, recvcounts, type, op));
    }

    /** Starts a reduceScatter in place. */
    public Request iReduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) throws MPIException {
        return request(Reductions.reduceScatter(this, starting(), null, buf, recvcounts, type, op));
    }

    /** Starts a reduceScatterBlock. */
    public Request iReduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
            throws MPIException {
        return request(Reductions.reduceScatterBlock(this, starting(), sendbuf, recvbuf, recvcount, type, op));
    }

    /** Starts a reduceScatterBlock in place. */
    public Request iReduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) throws MPIException {
        return request(Reductions.reduceScatterBlock(this, starting(), null, buf, recvcount, type, op));
    }
}
