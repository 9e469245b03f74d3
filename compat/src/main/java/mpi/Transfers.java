package mpi;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Span;
import org.jspecify.annotations.Nullable;

/** Translates the collectives that only move data, in the blocking or nonblocking form that it is given. */
final class Transfers {
    private Transfers() {}

    static <R extends @Nullable Object> R barrier(CommHandle comm, Collectives<R> form) throws MPIException {
        try {
            return form.barrier();
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R bcast(
            CommHandle comm, Collectives<R> form, @Nullable Object buf, int count, Datatype type, int root)
            throws MPIException {
        try {
            return form.broadcast(
                    root == MPI.PROC_NULL ? Span.EMPTY : Buffers.span(buf, count, type), comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R gather(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        try {
            Span send = ownPart(sendbuf, sendcount, sendtype, root);
            if (!comm.isRoot(root)) {
                return form.gather(send, Span.EMPTY, root);
            }
            Span receive = Buffers.parts(recvbuf, recvcount, comm.peers(), recvtype);
            return form.gather(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R gatherInPlace(
            CommHandle comm, Collectives<R> form, @Nullable Object buf, int count, Datatype type, int root)
            throws MPIException {
        try {
            return comm.isRoot(root)
                    ? form.gather(Span.IN_PLACE, Buffers.parts(buf, count, comm.peers(), type), comm.requireRoot(root))
                    : form.gather(ownPart(buf, count, type, root), Span.EMPTY, root);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R gatherv(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] displs,
            @Nullable Datatype recvtype,
            int root)
            throws MPIException {
        try {
            Span send = ownPart(sendbuf, sendcount, sendtype, root);
            if (!comm.isRoot(root)) {
                return form.gatherv(send, Blocks.EMPTY, root);
            }
            Blocks receive = Buffers.blocks(recvbuf, recvcount, displs, recvtype, comm.peers());
            return form.gatherv(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R gathervAtRoot(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object buf,
            int[] counts,
            int[] displs,
            Datatype type,
            int root)
            throws MPIException {
        try {
            requireAtRoot(comm, root);
            return form.gatherv(
                    Span.IN_PLACE, Buffers.blocks(buf, counts, displs, type, comm.peers()), comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R scatter(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        try {
            Span receive = ownPart(recvbuf, recvcount, recvtype, root);
            if (!comm.isRoot(root)) {
                return form.scatter(Span.EMPTY, receive, root);
            }
            Span send = Buffers.parts(sendbuf, sendcount, comm.peers(), sendtype);
            return form.scatter(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R scatterInPlace(
            CommHandle comm, Collectives<R> form, @Nullable Object buf, int count, Datatype type, int root)
            throws MPIException {
        try {
            return comm.isRoot(root)
                    ? form.scatter(Buffers.parts(buf, count, comm.peers(), type), Span.IN_PLACE, comm.requireRoot(root))
                    : form.scatter(Span.EMPTY, ownPart(buf, count, type, root), root);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R scatterv(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] displs,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        try {
            Span receive = ownPart(recvbuf, recvcount, recvtype, root);
            if (!comm.isRoot(root)) {
                return form.scatterv(Blocks.EMPTY, receive, root);
            }
            Blocks send = Buffers.blocks(sendbuf, sendcount, displs, sendtype, comm.peers());
            return form.scatterv(Overlaps.apart(send, receive), receive, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R scattervAtRoot(
            CommHandle comm,
            Collectives<R> form,
            @Nullable Object buf,
            int[] counts,
            int[] displs,
            Datatype type,
            int root)
            throws MPIException {
        try {
            requireAtRoot(comm, root);
            return form.scatterv(
                    Buffers.blocks(buf, counts, displs, type, comm.peers()), Span.IN_PLACE, comm.requireRoot(root));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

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
            Span receive = Buffers.parts(recvbuf, recvcount, comm.peers(), recvtype);
            return form.allgather(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R allGatherInPlace(
            CommHandle comm, Collectives<R> form, @Nullable Object buf, int count, Datatype type) throws MPIException {
        try {
            return form.allgather(comm.inPlace(), Buffers.parts(buf, count, comm.peers(), type));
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
            Blocks receive = Buffers.blocks(recvbuf, recvcount, displs, recvtype, comm.peers());
            return form.allgatherv(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R allGathervInPlace(
            CommHandle comm, Collectives<R> form, @Nullable Object buf, int[] counts, int[] displs, Datatype type)
            throws MPIException {
        try {
            return form.allgatherv(comm.inPlace(), Buffers.blocks(buf, counts, displs, type, comm.peers()));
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
            Span send = Buffers.parts(sendbuf, sendcount, comm.peers(), sendtype);
            Span receive = Buffers.parts(recvbuf, recvcount, comm.peers(), recvtype);
            return form.alltoall(Overlaps.apart(send, receive), receive);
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
            Blocks send = Buffers.blocks(sendbuf, sendcount, sdispls, sendtype, comm.peers());
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtype, comm.peers());
            return form.alltoallv(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    static <R extends @Nullable Object> R allToAllw(
            CommHandle comm,
            Collectives<R> form,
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
            Blocks send = Buffers.blocks(sendbuf, sendcount, sdispls, sendtypes, comm.peers());
            Blocks receive = Buffers.blocks(recvbuf, recvcount, rdispls, recvtypes, comm.peers());
            return form.alltoallv(Overlaps.apart(send, receive), receive);
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    /** Between two groups, the root's group has no parts, and its arguments for one mean nothing. */
    private static Span ownPart(@Nullable Object buf, int count, Datatype type, int root) {
        return root < 0 ? Span.EMPTY : Buffers.span(buf, count, type);
    }

    private static void requireAtRoot(CommHandle comm, int root) {
        if (!comm.isRoot(root)) {
            String who = comm.hasTwoGroups() ? "which gives MPI.ROOT" : "rank " + root;
            throw new Fault(MPI.ERR_ROOT, "only the root, " + who + ", may call the form with counts and no part");
        }
    }
}
