package mpi;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The collectives of an {@link Intracomm}. What only the root uses is ignored elsewhere. */
abstract class CollectiveCalls extends Comm {
    /** Returns on no rank before all have called it. */
    public void Barrier() {
        Calls.run("Barrier", () -> context().communicator().barrier());
    }

    /** Copies the root's data to every other rank, which may have room for more. */
    public void Bcast(@Nullable Object buf, int offset, int count, Datatype datatype, int root) {
        Calls.run(
                "Bcast",
                () -> Broadcast.run(
                        context().communicator(),
                        isRoot(root)
                                ? Slice.of(buf, offset, count, datatype)
                                : Slice.room(buf, offset, count, datatype),
                        root));
    }

    /** Collects each rank's items at the root, in rank order. */
    public void Gather(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        Calls.run(
                "Gather",
                () -> moves().gather(
                                Slice.of(sendbuf, sendoffset, sendcount, sendtype),
                                isRoot(root)
                                        ? Parts.received(recvbuf, recvoffset, recvtype)
                                                .even(recvcount, Size())
                                        : null,
                                root));
    }

    /** As {@link #Gather}, with a count and a place for each rank. */
    public void Gatherv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int @Nullable [] recvcounts,
            int @Nullable [] displs,
            Datatype recvtype,
            int root) {
        Calls.run(
                "Gatherv",
                () -> moves().gather(
                                Slice.of(sendbuf, sendoffset, sendcount, sendtype),
                                isRoot(root)
                                        ? Parts.received(recvbuf, recvoffset, recvtype)
                                                .uneven(recvcounts, displs, Size())
                                        : null,
                                root));
    }

    /** Deals the root's items out, {@code sendcount} to each rank. */
    public void Scatter(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        Calls.run(
                "Scatter",
                () -> moves().scatter(
                                isRoot(root)
                                        ? Parts.sent(sendbuf, sendoffset, sendtype)
                                                .even(sendcount, Size())
                                        : null,
                                Slice.room(recvbuf, recvoffset, recvcount, recvtype),
                                root));
    }

    /** As {@link #Scatter}, with a count and a place for each rank. */
    public void Scatterv(
            @Nullable Object sendbuf,
            int sendoffset,
            int @Nullable [] sendcounts,
            int @Nullable [] displs,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        Calls.run(
                "Scatterv",
                () -> moves().scatter(
                                isRoot(root)
                                        ? Parts.sent(sendbuf, sendoffset, sendtype)
                                                .uneven(sendcounts, displs, Size())
                                        : null,
                                Slice.room(recvbuf, recvoffset, recvcount, recvtype),
                                root));
    }

    /** As {@link #Gather}, on every rank. */
    public void Allgather(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        Calls.run(
                "Allgather",
                () -> moves().allgather(
                                Slice.of(sendbuf, sendoffset, sendcount, sendtype),
                                Parts.received(recvbuf, recvoffset, recvtype).even(recvcount, Size())));
    }

    /** As {@link #Gatherv}, on every rank. */
    public void Allgatherv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int @Nullable [] recvcounts,
            int @Nullable [] displs,
            Datatype recvtype) {
        Calls.run(
                "Allgatherv",
                () -> moves().allgatherv(
                                Slice.of(sendbuf, sendoffset, sendcount, sendtype),
                                Parts.received(recvbuf, recvoffset, recvtype).uneven(recvcounts, displs, Size())));
    }

    /** Sends the p-th part to rank p, and receives rank p's as the p-th. */
    public void Alltoall(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        Calls.run(
                "Alltoall",
                () -> moves().alltoall(
                                Parts.sent(sendbuf, sendoffset, sendtype).even(sendcount, Size()),
                                Parts.received(recvbuf, recvoffset, recvtype).even(recvcount, Size())));
    }

    /** As {@link #Alltoall}, with counts and places for each rank. */
    public void Alltoallv(
            @Nullable Object sendbuf,
            int sendoffset,
            int @Nullable [] sendcounts,
            int @Nullable [] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int @Nullable [] recvcounts,
            int @Nullable [] rdispls,
            Datatype recvtype) {
        Calls.run(
                "Alltoallv",
                () -> moves().alltoallv(
                                Parts.sent(sendbuf, sendoffset, sendtype).uneven(sendcounts, sdispls, Size()),
                                Parts.received(recvbuf, recvoffset, recvtype).uneven(recvcounts, rdispls, Size())));
    }

    /** Combines all ranks' items, place by place, at the root. */
    public void Reduce(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype datatype,
            Op op,
            int root) {
        Calls.run(
                "Reduce",
                () -> reducer(op, datatype)
                        .reduce(
                                Slice.of(sendbuf, sendoffset, count, datatype),
                                isRoot(root) ? Slice.of(recvbuf, recvoffset, count, datatype) : null,
                                root));
    }

    /** As {@link #Reduce}, on every rank. */
    public void Allreduce(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype datatype,
            Op op) {
        Calls.run(
                "Allreduce",
                () -> reducer(op, datatype)
                        .allreduce(
                                Slice.of(sendbuf, sendoffset, count, datatype),
                                Slice.of(recvbuf, recvoffset, count, datatype)));
    }

    /** Gives rank p the combination of the items of ranks 0 to p. */
    public void Scan(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype datatype,
            Op op) {
        Calls.run(
                "Scan",
                () -> reducer(op, datatype)
                        .scan(
                                Slice.of(sendbuf, sendoffset, count, datatype),
                                Slice.of(recvbuf, recvoffset, count, datatype)));
    }

    /** Combines all ranks' items, and gives rank p the next {@code recvcounts[p]} of the result. */
    public void Reduce_scatter(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            Datatype datatype,
            Op op) {
        Calls.run("Reduce_scatter", () -> {
            int[] counts = Arrays.copyOf(Calls.entries(recvcounts, Size(), "counts"), Size());
            int total = Arrays.stream(counts)
                    .map(count -> Calls.notNegative(count, "the count"))
                    .reduce(0, Math::addExact);
            reducer(op, datatype)
                    .reduceScatter(
                            Slice.of(sendbuf, sendoffset, total, datatype),
                            Slice.of(recvbuf, recvoffset, counts[Rank()], datatype),
                            counts);
        });
    }

    private boolean isRoot(int root) {
        return context().member(root, "the root") == Rank();
    }

    private Moves moves() {
        return new Moves(context());
    }

    private Reducer reducer(Op op, Datatype type) {
        return Calls.present(op, "the operation").reducer(context(), Datatype.given(type));
    }
}
