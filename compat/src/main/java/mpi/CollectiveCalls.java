package mpi;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.Topology;
import org.jspecify.annotations.Nullable;

/**
 * Translates a communicator's collectives to Tandem's, once for the blocking and the nonblocking form.
 *
 * @param <R> what the form returns: nothing, or a request
 */
@SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
final class CollectiveCalls<R extends @Nullable Object> {
    /** Stands for the buffer that a call in place lacks. In a reduction, as in Open MPI, a null {@code sendbuf} does. */
    static final Object IN_PLACE = new Object();

    private final CommState comm;
    private final Collectives<R> form;

    CollectiveCalls(CommState comm, Collectives<R> form) {
        this.comm = comm;
        this.form = form;
    }

    R barrier() throws MPIException {
        try {
            return form.barrier();
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        try {
            Span data = root == MPI.PROC_NULL ? Span.EMPTY : Buffers.span(buf, count, type);
            return form.broadcast(data, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R gather(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root)
            throws MPIException {
        try {
            boolean atRoot = comm.isRoot(root);
            Span send = ownPart(sendbuf == IN_PLACE && !atRoot ? recvbuf : sendbuf, sendcount, sendtype, root);
            if (!atRoot) {
                return form.gather(send, Span.EMPTY, root);
            }
            Span receive = Buffers.parts(recvbuf, recvcount, comm.peers, recvtype);
            return form.gather(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R gatherv(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] rdispls,
            @Nullable Datatype recvtype,
            int root)
            throws MPIException {
        try {
            Span send = ownPart(sendbuf, sendcount, sendtype, root);
            if (!comm.isRoot(root)) {
                return form.gatherv(send, Blocks.EMPTY, root);
            }
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtype, comm.peers);
            return form.gatherv(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R scatter(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root)
            throws MPIException {
        try {
            boolean atRoot = comm.isRoot(root);
            Span receive = ownPart(recvbuf == IN_PLACE && !atRoot ? sendbuf : recvbuf, recvcount, recvtype, root);
            if (!atRoot) {
                return form.scatter(Span.EMPTY, receive, root);
            }
            Span send = Buffers.parts(sendbuf, sendcount, comm.peers, sendtype);
            return form.scatter(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R scatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] sdispls,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root)
            throws MPIException {
        try {
            Span receive = ownPart(recvbuf, recvcount, recvtype, root);
            if (!comm.isRoot(root)) {
                return form.scatterv(Blocks.EMPTY, receive, root);
            }
            Blocks send = Buffers.blocks(sendbuf, sendcount, sdispls, sendtype, comm.peers);
            return form.scatterv(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R allGather(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Span send = sendbuf == IN_PLACE ? inPlace() : Buffers.span(sendbuf, sendcount, sendtype);
            Span receive = Buffers.parts(recvbuf, recvcount, comm.peers, recvtype);
            return form.allgather(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R allGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] rdispls,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Span send = sendbuf == IN_PLACE ? inPlace() : Buffers.span(sendbuf, sendcount, sendtype);
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtype, comm.peers);
            return form.allgatherv(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R allToAll(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Span send = Buffers.parts(sendbuf, sendcount, comm.peers, sendtype);
            Span receive = Buffers.parts(recvbuf, recvcount, comm.peers, recvtype);
            return form.alltoall(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R allToAllv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] sdispls,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] rdispls,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Blocks send = Buffers.blocks(sendbuf, sendcount, sdispls, sendtype, comm.peers);
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtype, comm.peers);
            return form.alltoallv(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R allToAllw(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        try {
            Blocks send = Buffers.blocks(sendbuf, sendcount, sdispls, sendtypes, comm.peers);
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtypes, comm.peers);
            return form.alltoallv(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R neighborAllGather(
            Topology neighbors,
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Span send = Buffers.span(sendbuf, sendcount, sendtype);
            Blocks receive = Buffers.evenBlocks(recvbuf, recvcount, recvtype, neighbors.inDegree());
            return neighbors.neighborAllgather(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R neighborAllGatherv(
            Topology neighbors,
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] rdispls,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Span send = Buffers.span(sendbuf, sendcount, sendtype);
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtype, neighbors.inDegree());
            return neighbors.neighborAllgather(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R neighborAllToAll(
            Topology neighbors,
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Blocks send = Buffers.evenBlocks(sendbuf, sendcount, sendtype, neighbors.outDegree());
            Blocks receive = Buffers.evenBlocks(recvbuf, recvcount, recvtype, neighbors.inDegree());
            return neighbors.neighborAlltoall(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R neighborAllToAllv(
            Topology neighbors,
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] sdispls,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] rdispls,
            @Nullable Datatype recvtype)
            throws MPIException {
        try {
            Blocks send = Buffers.blocks(sendbuf, sendcount, sdispls, sendtype, neighbors.outDegree());
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtype, neighbors.inDegree());
            return neighbors.neighborAlltoall(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R reduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        try {
            if (root == MPI.PROC_NULL) {
                // A bystander's arguments mean nothing, and may be null.
                return form.reduce(Span.EMPTY, Span.EMPTY, Reduction.SUM, comm.requireRoot(root));
            }
            if (!comm.isRoot(root)) {
                Span send = Buffers.operand(sendbuf == null ? recvbuf : sendbuf, Fault.requireCount(count), type);
                return form.reduce(send, Span.EMPTY, Op.forCollective(op, type), root);
            }
            Span receive = Buffers.operand(recvbuf, Fault.requireCount(count), type);
            Span send = root == MPI.ROOT ? Span.EMPTY : input(sendbuf, recvbuf, count, type, receive);
            return form.reduce(send, receive, Op.forCollective(op, type), comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            Span receive = Buffers.operand(recvbuf, Fault.requireCount(count), type);
            return form.allreduce(input(sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R reduceScatter(@Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        try {
            Fault.requireEntries(recvcounts, comm.size, "counts");
            long[] counts = new long[comm.size];
            long total = 0;
            for (int peer = 0; peer < counts.length; peer++) {
                counts[peer] = Fault.requireCount(recvcounts[peer]);
                total += counts[peer];
            }
            Span receive = Buffers.operand(recvbuf, isInPlace(sendbuf, recvbuf) ? total : counts[comm.rank], type);
            return form.reduceScatter(
                    input(sendbuf, recvbuf, total, type, receive), receive, counts, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R reduceScatterBlock(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            long total = (long) Fault.requireCount(count) * comm.size;
            Span receive = Buffers.operand(recvbuf, isInPlace(sendbuf, recvbuf) ? total : count, type);
            return form.reduceScatter(
                    input(sendbuf, recvbuf, total, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R scan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) throws MPIException {
        try {
            Span receive = Buffers.operand(recvbuf, Fault.requireCount(count), type);
            return form.scan(input(sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    R exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) throws MPIException {
        try {
            // Rank 0 gets no result, so it need give no buffer for one.
            boolean unused = comm.rank == 0 && !isInPlace(sendbuf, recvbuf);
            Fault.requireCount(count);
            Span receive = unused ? Span.EMPTY : Buffers.operand(recvbuf, count, type);
            return form.exscan(input(sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    static void reduceLocal(@Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            Span left = Buffers.operand(inBuf, Fault.requireCount(count), type);
            Op.forCollective(op, type).apply(left, Buffers.operand(inOutBuf, count, type));
        } catch (RuntimeException e) {
            throw ErrorScope.LOCAL.raise(e);
        }
    }

    private Span input(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Span receive) {
        if (isInPlace(sendbuf, recvbuf) || (sendbuf == null && count > 0)) {
            return inPlace();
        }
        Span send = Buffers.operand(sendbuf, count, type);
        if (comm.hasTwoGroups) {
            return Overlaps.operandApart(send, receive);
        }
        if (send.count() == receive.count() && send.overlaps(receive)) {
            // A packed copy would be mere bytes, and the operation needs the datatype.
            send.copyTo(receive);
            return Span.IN_PLACE;
        }
        return send;
    }

    private boolean isInPlace(@Nullable Object sendbuf, @Nullable Object recvbuf) {
        return (sendbuf == null || sendbuf == recvbuf) && !comm.hasTwoGroups;
    }

    /** In a collective with a root. Between two groups the root's group has no parts, and its arguments mean nothing. */
    private Span ownPart(@Nullable Object buf, int count, @Nullable Datatype type, int root) {
        if (buf != IN_PLACE) {
            return root < 0 ? Span.EMPTY : Buffers.span(buf, count, type);
        }
        if (!comm.isRoot(root)) {
            String who = comm.hasTwoGroups ? "which gives MPI.ROOT" : "rank " + root;
            throw new Fault(MPI.ERR_ROOT, "only the root, " + who + ", may call the form with counts and no part");
        }
        return Span.IN_PLACE;
    }

    /** In a collective without a root. */
    private Span inPlace() {
        if (comm.hasTwoGroups) {
            throw new Fault(MPI.ERR_ARG, "on an intercommunicator this collective needs a send buffer of its own");
        }
        return Span.IN_PLACE;
    }
}
