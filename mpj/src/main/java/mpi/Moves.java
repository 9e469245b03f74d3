package mpi;

import io.tandem.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that move parts between ranks. MPJ Express lets a part be shorter than its room, and objects have no size
 * that the receiver knows. Tandem's collectives allow neither, so most parts go as messages.
 */
record Moves(Context context) {
    void gather(Slice mine, Slice @Nullable [] parts, int root) {
        exchange(only(root, mine), parts == null ? new Slice[context.size()] : parts, call -> call.gather(root));
    }

    void scatter(Slice @Nullable [] parts, Slice mine, int root) {
        exchange(parts == null ? new Slice[context.size()] : parts, only(root, mine), call -> call.scatter(root));
    }

    void allgather(Slice mine, Slice[] parts) {
        if (mine.holdsObjects()) {
            allgatherv(mine, parts);
        } else {
            Slice all = joined(parts);
            context.communicator().allgather(mine.apartFrom(all), all.span());
        }
    }

    void allgatherv(Slice mine, Slice[] parts) {
        Slice[] sent = new Slice[context.size()];
        Arrays.fill(sent, mine);
        exchange(sent, parts, Matching::allgather);
    }

    void alltoall(Slice[] sent, Slice[] received) {
        if (sent[0].holdsObjects()) {
            alltoallv(sent, received);
        } else {
            Slice all = joined(received);
            Span data = joined(sent).apartFrom(all);
            context.communicator().alltoall(data, all.span());
        }
    }

    void alltoallv(Slice[] sent, Slice[] received) {
        exchange(sent, received, Matching::alltoall);
    }

    /** Readies all data before it sends any, and finishes every part before it reports one that failed. */
    @SuppressWarnings("ReferenceEquality") // One slice for several ranks is readied once.
    private void exchange(@Nullable Slice[] sent, @Nullable Slice[] received, Consumer<Matching> announce) {
        int self = context.rank;
        Object target = Arrays.stream(received)
                .filter(part -> part != null && part.elements() > 0)
                .map(part -> part.array())
                .findAny()
                .orElse(this);
        @Nullable Sending[] sendings = new Sending[sent.length];
        Slice previous = null;
        Sending ready = null;
        List<Runnable> endsOfSends = new ArrayList<>();
        for (int rank = 0; rank < sent.length; rank++) {
            Slice part = sent[rank];
            if (part != null && rank != self) {
                if (part != previous) {
                    ready = part.array() == target && (Parcel.REUSES_ROWS || !part.holdsObjects())
                            ? new Sending(part).detach()
                            : new Sending(part);
                    endsOfSends.add(endOf(ready, rank, received[rank] == null));
                    previous = part;
                }
                sendings[rank] = ready;
            }
        }
        announce.accept(new Matching(context));
        RuntimeException failure = keepOwn(sent[self], received[self]);
        List<Runnable> ends = new ArrayList<>();
        for (int step = 1; step < sent.length; step++) {
            int rank = (self + step) % sent.length;
            Slice room = received[rank];
            if (room != null) {
                ends.add(context.hidden.receive(room, rank, 0, false)::finish);
            }
            Sending sending = sendings[rank];
            if (sending != null) {
                sending.start(context.hidden, rank, 0, false);
            }
        }
        ends.addAll(endsOfSends);
        for (Runnable end : ends) {
            try {
                end.run();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private Runnable endOf(Sending sending, int rank, boolean oneWay) {
        return oneWay ? () -> new Matching(context).finishOneWay(sending, rank) : sending::finish;
    }

    private static @Nullable RuntimeException keepOwn(@Nullable Slice own, @Nullable Slice room) {
        try {
            if (own != null && room != null) {
                own.copyTo(room);
            }
            return null;
        } catch (IllegalArgumentException e) {
            return e;
        }
    }

    private @Nullable Slice[] only(int rank, Slice part) {
        @Nullable Slice[] parts = new Slice[context.size()];
        parts[rank] = part;
        return parts;
    }

    private static Slice joined(Slice[] equalParts) {
        return equalParts[0].withCount(Math.multiplyExact(equalParts[0].count(), equalParts.length));
    }
}
