package io.tandem.internal.collective;

import static io.tandem.Intercommunicator.ROOT;
import static io.tandem.PointToPoint.NULL_RANK;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.collectives.internal.Kind;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.message.Context;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The collectives between two groups, each as one call on the communicator of both. Blocks go straight to their ranks, as
 * between neighbours; broadcasts and reductions have an algorithm of their own.
 */
public class CrossForm<R extends @Nullable Object> implements Collectives<R> {
    private static final int[] NOBODY = {};

    private final CollectiveForm<R> both;
    private final int boundary;
    private final int[] others;

    /** @param boundary the first rank of the second group */
    public CrossForm(CollectiveForm<R> both, int boundary) {
        this.both = both;
        this.boundary = boundary;
        Context context = both.team.context();
        others = (context.rank() < boundary ? IntStream.range(boundary, context.size()) : IntStream.range(0, boundary))
                .toArray();
    }

    @Override
    public final R barrier() {
        return both.barrier();
    }

    @Override
    public final R broadcast(Span data, int root) {
        CollectiveCall call = open(Kind.BROADCAST, root);
        if (root != NULL_RANK) {
            MemorySpan memory = root == ROOT ? Buffers.source(data, call.name()) : Buffers.target(data, call.name());
            call.receive = Filling.addressable(call, memory);
            call.shape.bytes = memory.byteSize();
        }
        return both.close(call);
    }

    @Override
    public final R gather(Span send, Span receive, int root) {
        return gatherv(send, root == ROOT ? Blocks.even(receive, others.length) : Blocks.EMPTY, root);
    }

    @Override
    public final R gatherv(Span send, Blocks receive, int root) {
        return root == ROOT
                ? both.neighborAlltoall(NOBODY, Blocks.EMPTY, others, receive)
                : both.neighborAlltoall(
                        new int[] {other(root)},
                        Blocks.of(root == NULL_RANK ? Span.EMPTY : send),
                        NOBODY,
                        Blocks.EMPTY);
    }

    @Override
    public final R scatter(Span send, Span receive, int root) {
        return scatterv(root == ROOT ? Blocks.even(send, others.length) : Blocks.EMPTY, receive, root);
    }

    @Override
    public final R scatterv(Blocks send, Span receive, int root) {
        return root == ROOT
                ? both.neighborAlltoall(others, send, NOBODY, Blocks.EMPTY)
                : both.neighborAlltoall(
                        NOBODY,
                        Blocks.EMPTY,
                        new int[] {other(root)},
                        Blocks.of(root == NULL_RANK ? Span.EMPTY : receive));
    }

    @Override
    public final R allgather(Span send, Span receive) {
        return allgatherv(send, Blocks.even(receive, others.length));
    }

    @Override
    public final R allgatherv(Span send, Blocks receive) {
        Span[] copies = new Span[others.length];
        Arrays.fill(copies, Buffers.source(send, "allgather between two groups"));
        return alltoallv(Blocks.of(copies), receive);
    }

    @Override
    public final R alltoall(Span send, Span receive) {
        return alltoallv(
                Blocks.even(Buffers.source(send, "alltoall between two groups"), others.length),
                Blocks.even(receive, others.length));
    }

    @Override
    public final R alltoallv(Blocks send, Blocks receive) {
        return both.neighborAlltoall(others, send, others, receive);
    }

    @Override
    public final R neighborAlltoall(int[] destinations, Blocks send, int[] sources, Blocks receive) {
        return both.neighborAlltoall(
                Arrays.stream(destinations).map(this::other).toArray(),
                send,
                Arrays.stream(sources).map(this::other).toArray(),
                receive);
    }

    @Override
    public final R reduce(Span send, Span receive, Reduction reduction, int root) {
        CollectiveCall call = open(Kind.REDUCE, root);
        if (root != NULL_RANK) {
            Filling.reduction(
                    call, reduction, root == ROOT ? Filling.receive(call, receive) : Filling.send(call, send));
        }
        return both.close(call);
    }

    @Override
    public final R allreduce(Span send, Span receive, Reduction reduction) {
        CollectiveCall call = open(Kind.ALLREDUCE);
        MemorySpan vector = Filling.send(call, send);
        Filling.reduction(call, reduction, vector);
        Filling.requireResult(call, vector, Filling.receive(call, receive), vector.byteSize());
        return both.close(call);
    }

    @Override
    public final R reduceScatter(Span send, Span receive, Reduction reduction) {
        return scatterReduced(send, receive, null, reduction);
    }

    @Override
    public final R reduceScatter(Span send, Span receive, long[] counts, Reduction reduction) {
        return scatterReduced(send, receive, counts, reduction);
    }

    @Override
    public final R scan(Span send, Span receive, Reduction reduction) {
        throw new UnsupportedOperationException("there is no scan between two groups; merge them first");
    }

    @Override
    public final R exscan(Span send, Span receive, Reduction reduction) {
        return scan(send, receive, reduction);
    }

    /** The parts are those of this rank's own group. */
    private R scatterReduced(Span send, Span receive, long @Nullable [] counts, Reduction reduction) {
        CollectiveCall call = open(Kind.REDUCE_SCATTER);
        MemorySpan vector = Filling.send(call, send);
        Filling.reduction(call, reduction, vector);
        long[] parts = Filling.parts(call, vector, counts, call.shape.size - others.length);
        int own = call.shape.rank < boundary ? call.shape.rank : call.shape.rank - boundary;
        Filling.requireResult(call, vector, Filling.receive(call, receive), parts[own]);
        return both.close(call);
    }

    private CollectiveCall open(Kind kind, int root) {
        int member = root == ROOT ? both.team.context().rank() : other(root);
        CollectiveCall call = open(kind);
        call.shape.root = member;
        return call;
    }

    private CollectiveCall open(Kind kind) {
        CollectiveCall call = both.open(kind);
        call.shape.boundary = boundary;
        return call;
    }

    private int other(int rank) {
        if (rank != NULL_RANK && (rank < 0 || rank >= others.length)) {
            throw new IllegalArgumentException(
                    "a collective was given the rank %d, but the other group has the ranks 0 to %d"
                            .formatted(rank, others.length - 1));
        }
        return rank == NULL_RANK ? rank : others[rank];
    }
}
