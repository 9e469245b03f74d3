package mpi;

import io.tandem.Collectives;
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
            if (!comm.isRoot(root)) {
                Span send = Buffers.operand(sendbuf == null ? recvbuf : sendbuf, Fault.requireCount(count), type);
                return form.reduce(send, Span.EMPTY, Op.forCollective(op, type), root);
            }
            Span receive = Buffers.operand(recvbuf, Fault.requireCount(count), type);
            return form.reduce(
                    input(sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type), root);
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
            return form.allreduce(input(sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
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
            Span receive = Buffers.operand(recvbuf, isInPlace(sendbuf, recvbuf) ? total : counts[comm.rank()], type);
            return form.reduceScatter(
                    input(sendbuf, recvbuf, total, type, receive), receive, counts, Op.forCollective(op, type));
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
            Span receive = Buffers.operand(recvbuf, isInPlace(sendbuf, recvbuf) ? total : count, type);
            return form.reduceScatter(
                    input(sendbuf, recvbuf, total, type, receive), receive, Op.forCollective(op, type));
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
            return form.scan(input(sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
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
            boolean unused = comm.rank() == 0 && !isInPlace(sendbuf, recvbuf);
            Fault.requireCount(count);
            Span receive = unused ? Span.EMPTY : Buffers.operand(recvbuf, count, type);
            return form.exscan(input(sendbuf, recvbuf, count, type, receive), receive, Op.forCollective(op, type));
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
            @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Span receive) {
        if (isInPlace(sendbuf, recvbuf)) {
            return Span.IN_PLACE;
        }
        Span send = Buffers.operand(sendbuf, count, type);
        if (send.count() == receive.count() && send.overlaps(receive)) {
            // A packed copy would be mere bytes, and the operation needs the datatype.
            send.copyTo(receive);
            return Span.IN_PLACE;
        }
        return send;
    }

    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
    private static boolean isInPlace(@Nullable Object sendbuf, @Nullable Object recvbuf) {
        return sendbuf == null || sendbuf == recvbuf;
    }
}
