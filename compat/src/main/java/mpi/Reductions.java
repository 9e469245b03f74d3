package mpi;

import io.tandem.Collectives;
import io.tandem.Reduction;
import io.tandem.Span;
import org.jspecify.annotations.Nullable;

/**
 * Translates the collectives that combine data, in the blocking or nonblocking form that it is given. As in Open MPI, a
 * null {@code sendbuf} means in place.
 */
final class Reductions {
    private Reductions() {}

    static <R extends @Nullable Object> R reduce(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            @Nullable Object recvbuf,
            int count,
            Datatype type,
            Op op,
            int root)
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
            Span send = root == MPI.ROOT ? Span.EMPTY : input(comm, sendbuf, recvbuf, count, type, receive);
            return form.reduce(send, receive, Op.forCollective(op, type), comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R allReduce(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            @Nullable Object recvbuf,
            int count,
            Datatype type,
            Op op)
            throws MPIException {
        try {
            Span receive = Buffers.operand(recvbuf, Fault.requireCount(count), type);
            return form.allreduce(
                    input(comm, sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R reduceScatter(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            @Nullable Object recvbuf,
            int[] recvcounts,
            Datatype type,
            Op op)
            throws MPIException {
        try {
            Fault.requireEntries(recvcounts, comm.size(), "counts");
            long[] counts = new long[comm.size()];
            long total = 0;
            for (int peer = 0; peer < counts.length; peer++) {
                counts[peer] = Fault.requireCount(recvcounts[peer]);
                total += counts[peer];
            }
            Span receive =
                    Buffers.operand(recvbuf, isInPlace(comm, sendbuf, recvbuf) ? total : counts[comm.rank()], type);
            return form.reduceScatter(
                    input(comm, sendbuf, recvbuf, total, type, receive), receive, counts, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R reduceScatterBlock(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            @Nullable Object recvbuf,
            int count,
            Datatype type,
            Op op)
            throws MPIException {
        try {
            long total = (long) Fault.requireCount(count) * comm.size();
            Span receive = Buffers.operand(recvbuf, isInPlace(comm, sendbuf, recvbuf) ? total : count, type);
            return form.reduceScatter(
                    input(comm, sendbuf, recvbuf, total, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R scan(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            @Nullable Object recvbuf,
            int count,
            Datatype type,
            Op op)
            throws MPIException {
        try {
            Span receive = Buffers.operand(recvbuf, Fault.requireCount(count), type);
            return form.scan(input(comm, sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R exScan(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            @Nullable Object recvbuf,
            int count,
            Datatype type,
            Op op)
            throws MPIException {
        try {
            // Rank 0 gets no result, so it need give no buffer for one.
            boolean unused = comm.rank() == 0 && !isInPlace(comm, sendbuf, recvbuf);
            Fault.requireCount(count);
            Span receive = unused ? Span.EMPTY : Buffers.operand(recvbuf, count, type);
            return form.exscan(
                    input(comm, sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static void local(@Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            Span left = Buffers.operand(inBuf, Fault.requireCount(count), type);
            Op.forCollective(op, type).apply(left, Buffers.operand(inOutBuf, count, type));
        } catch (RuntimeException e) {
            throw ErrorScope.LOCAL.raise(e);
        }
    }

    private static Span input(
            CommHandle comm,
            @Nullable Object sendbuf,
            @Nullable Object recvbuf,
            long count,
            Datatype type,
            Span receive) {
        if (isInPlace(comm, sendbuf, recvbuf) || (sendbuf == null && count > 0)) {
            return comm.inPlace();
        }
        Span send = Buffers.operand(sendbuf, count, type);
        if (comm.hasTwoGroups()) {
            return Overlaps.operandApart(send, receive);
        }
        if (send.count() == receive.count() && send.overlaps(receive)) {
            // A packed copy would be mere bytes, and the operation needs the datatype.
            send.copyTo(receive);
            return Span.IN_PLACE;
        }
        return send;
    }

    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
    private static boolean isInPlace(CommHandle comm, @Nullable Object sendbuf, @Nullable Object recvbuf) {
        return (sendbuf == null || sendbuf == recvbuf) && !comm.hasTwoGroups();
    }
}
