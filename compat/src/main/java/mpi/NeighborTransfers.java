package mpi;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Span;
import org.jspecify.annotations.Nullable;

/** Translates the collectives among a topology's neighbours, in the blocking or nonblocking form that it is given. */
final class NeighborTransfers {
    private NeighborTransfers() {}

    static <R extends @Nullable Object> R allGather(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        try {
            Span send = Buffers.span(sendbuf, sendcount, sendtype);
            Blocks receive =
                    evenBlocks(recvbuf, recvcount, recvtype, comm.topology().inDegree());
            return comm.topology().neighborAllgather(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R allGatherv(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        try {
            Span send = Buffers.span(sendbuf, sendcount, sendtype);
            Blocks receive = Buffers.blocks(
                    recvbuf, recvcount, displs, recvtype, comm.topology().inDegree());
            return comm.topology().neighborAllgather(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R allToAll(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        try {
            Blocks send =
                    evenBlocks(sendbuf, sendcount, sendtype, comm.topology().outDegree());
            Blocks receive =
                    evenBlocks(recvbuf, recvcount, recvtype, comm.topology().inDegree());
            return comm.topology().neighborAlltoall(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R allToAllv(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        try {
            Blocks send = Buffers.blocks(
                    sendbuf, sendcount, sdispls, sendtype, comm.topology().outDegree());
            Blocks receive = Buffers.blocks(
                    recvbuf, recvcount, rdispls, recvtype, comm.topology().inDegree());
            return comm.topology().neighborAlltoall(form, Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    private static Blocks evenBlocks(@Nullable Object buf, int count, Datatype type, int neighbors) {
        return Blocks.even(Buffers.parts(buf, count, neighbors, type), neighbors);
    }
}
