package io.tandem.internal.collective;

import static io.tandem.internal.collective.Filling.inPlace;
import static io.tandem.internal.collective.Filling.part;
import static io.tandem.internal.collective.Filling.receive;
import static io.tandem.internal.collective.Filling.reduction;
import static io.tandem.internal.collective.Filling.refusal;
import static io.tandem.internal.collective.Filling.requireResult;
import static io.tandem.internal.collective.Filling.requireSize;
import static io.tandem.internal.collective.Filling.root;
import static io.tandem.internal.collective.Filling.send;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.PointToPoint;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.collectives.internal.Kind;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Side;
import io.tandem.internal.engine.Buffers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns each collective's arguments into a checked call. A subclass then runs it, starts it or keeps it as a plan. */
public abstract class CollectiveForm<R extends @Nullable Object> implements Collectives<R> {
    private static final String SEND = "its send buffer";
    private static final String RECEIVE = "its receive buffer";

    protected final Team team;
    private final int ranks;
    private final int self;

    CollectiveForm(Team team) {
        this.team = team;
        this.ranks = team.context().size();
        this.self = team.context().rank();
    }

    abstract CollectiveCall blankCall();

    abstract R use(CollectiveCall call);

    @Override
    public final R barrier() {
        return close(open(Kind.BARRIER));
    }

    @Override
    public final R broadcast(Span data, int root) {
        CollectiveCall call = open(Kind.BROADCAST);
        MemorySpan memory = root(call, root) ? Buffers.source(data, call.name()) : Buffers.target(data, call.name());
        call.receive = Filling.addressable(call, memory);
        call.shape.bytes = memory.byteSize();
        return close(call);
    }

    @Override
    public final R gather(Span send, Span receive, int root) {
        CollectiveCall call = open(Kind.GATHER);
        return close(root(call, root) ? collecting(call, send, receive) : contributing(call, send));
    }

    @Override
    public final R gatherv(Span send, Blocks receive, int root) {
        CollectiveCall call = open(Kind.GATHERV);
        return close(root(call, root) ? collecting(call, send, receive) : contributing(call, send));
    }

    @Override
    public final R scatter(Span send, Span receive, int root) {
        CollectiveCall call = open(Kind.SCATTER);
        return close(
                root(call, root) ? dealing(call, part(call, send(call, send)), receive) : beingDealt(call, receive));
    }

    @Override
    public final R scatterv(Blocks send, Span receive, int root) {
        CollectiveCall call = open(Kind.SCATTERV);
        return close(
                root(call, root)
                        ? dealing(call, send(call, send, ranks).applyAsLong(self), receive)
                        : beingDealt(call, receive));
    }

    @Override
    public final R allgather(Span send, Span receive) {
        return close(collecting(open(Kind.ALLGATHER), send, receive));
    }

    @Override
    public final R allgatherv(Span send, Blocks receive) {
        return close(collecting(open(Kind.ALLGATHERV), send, receive));
    }

    @Override
    public final R alltoall(Span send, Span receive) {
        return close(exchanging(open(Kind.ALLTOALL), send, receive));
    }

    @Override
    public final R alltoallv(Blocks send, Blocks receive) {
        return close(exchanging(open(Kind.ALLTOALLV), send, receive));
    }

    @Override
    public final R neighborAlltoall(int[] destinations, Blocks send, int[] sources, Blocks receive) {
        CollectiveCall call = open(Kind.NEIGHBOR_ALLTOALL);
        call.shape.destinations = neighbors(call, destinations, "destination");
        call.shape.sources = neighbors(call, sources, "source");
        long[] sent = send(call, send, destinations.length).byteSizes();
        long[] received = receive(call, receive, sources.length).byteSizes();
        if (!Arrays.equals(ownBlocks(destinations, sent), ownBlocks(sources, received))) {
            throw refusal(call, "sends this rank other blocks than it receives from itself");
        }
        return close(call);
    }

    @Override
    public final R reduce(Span send, Span receive, Reduction reduction, int root) {
        CollectiveCall call = open(Kind.REDUCE);
        if (root(call, root)) {
            return close(reducing(call, send, receive, reduction));
        }
        reduction(call, reduction, send(call, send));
        return close(call);
    }

    @Override
    public final R allreduce(Span send, Span receive, Reduction reduction) {
        return close(reducing(open(Kind.ALLREDUCE), send, receive, reduction));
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
        return close(reducing(open(Kind.SCAN), send, receive, reduction));
    }

    @Override
    public final R exscan(Span send, Span receive, Reduction reduction) {
        CollectiveCall call = open(Kind.EXSCAN);
        if (self > 0 || inPlace(call, send)) {
            return close(reducing(call, send, receive, reduction));
        }
        reduction(call, reduction, send(call, send));
        return close(call);
    }

    final ExchangeCall exchange(Span send, Span receive) {
        ExchangeCall call = openExchange(Kind.ALLTOALL);
        requireApart(exchanging(call, send, receive));
        return call;
    }

    final ExchangeCall exchange(Blocks send, Blocks receive) {
        ExchangeCall call = openExchange(Kind.ALLTOALLV);
        requireApart(exchanging(call, send, receive));
        return call;
    }

    final CollectiveCall open(Kind kind) {
        CollectiveCall call = blankCall();
        call.open(kind, false);
        return call;
    }

    private ExchangeCall openExchange(Kind kind) {
        ExchangeCall call = new ExchangeCall(team);
        call.open(kind, true);
        return call;
    }

    final R close(CollectiveCall call) {
        requireApart(call);
        return use(call);
    }

    private static void requireApart(CollectiveCall call) {
        if (Side.overlap(call.send, call.receive)) {
            throw refusal(call, "was given send and receive buffers that overlap; pass IN_PLACE for one of them");
        }
    }

    private static CollectiveCall contributing(CollectiveCall call, Span send) {
        call.shape.bytes = send(call, send).byteSize();
        return call;
    }

    private CollectiveCall collecting(CollectiveCall call, Span send, Span receive) {
        MemorySpan whole = receive(call, receive);
        call.shape.bytes =
                inPlace(call, send) ? part(call, whole) : send(call, send).byteSize();
        requireSize(call, RECEIVE, whole.byteSize(), call.shape.bytes * ranks);
        return call;
    }

    private CollectiveCall collecting(CollectiveCall call, Span send, Blocks receive) {
        call.shape.bytes = receive(call, receive, ranks).applyAsLong(self);
        if (!inPlace(call, send)) {
            requireSize(call, SEND, send(call, send).byteSize(), call.shape.bytes);
        }
        return call;
    }

    private static CollectiveCall dealing(CollectiveCall call, long ownBytes, Span receive) {
        call.shape.bytes = ownBytes;
        if (!inPlace(call, receive)) {
            requireSize(call, RECEIVE, receive(call, receive).byteSize(), ownBytes);
        }
        return call;
    }

    private static CollectiveCall beingDealt(CollectiveCall call, Span receive) {
        call.shape.bytes = receive(call, receive).byteSize();
        return call;
    }

    private static CollectiveCall exchanging(CollectiveCall call, Span send, Span receive) {
        MemorySpan whole = receive(call, receive);
        call.shape.bytes = part(call, whole);
        if (!inPlace(call, send)) {
            requireSize(call, SEND, send(call, send).byteSize(), whole.byteSize());
        }
        return call;
    }

    private CollectiveCall exchanging(CollectiveCall call, Blocks send, Blocks receive) {
        long own = receive(call, receive, ranks).applyAsLong(self);
        if (!inPlace(call, send)) {
            requireSize(
                    call,
                    "the block that it sends to itself",
                    send(call, send, ranks).applyAsLong(self),
                    own);
        }
        return call;
    }

    private static CollectiveCall reducing(CollectiveCall call, Span send, Span receive, Reduction reduction) {
        MemorySpan result = receive(call, receive);
        MemorySpan vector = inPlace(call, send) ? result : send(call, send);
        reduction(call, reduction, vector);
        requireResult(call, vector, result, vector.byteSize());
        return call;
    }

    private R scatterReduced(Span send, Span receive, long @Nullable [] counts, Reduction reduction) {
        CollectiveCall call = open(Kind.REDUCE_SCATTER);
        MemorySpan result = receive(call, receive);
        MemorySpan vector = inPlace(call, send) ? result : send(call, send);
        reduction(call, reduction, vector);
        long[] parts = Filling.parts(call, vector, counts, ranks);
        if (!call.shape.inPlace) {
            requireResult(call, vector, result, parts[self]);
        }
        return close(call);
    }

    private int[] neighbors(CollectiveCall call, int[] members, String role) {
        for (int member : members) {
            if (member != PointToPoint.NULL_RANK) {
                team.context().requireMember(member, call.name(), role);
            }
        }
        return members.clone();
    }

    private long[] ownBlocks(int[] members, long[] sizes) {
        long[] own = new long[members.length];
        int count = 0;
        for (int i = 0; i < members.length; i++) {
            if (members[i] == self) {
                own[count++] = sizes[i];
            }
        }
        return Arrays.copyOf(own, count);
    }
}
