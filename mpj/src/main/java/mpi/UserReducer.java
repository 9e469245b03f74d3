package mpi;

import org.jspecify.annotations.Nullable;

/**
 * A program's own operation. Functions are written for MPJ Express, which calls them on the program's thread with all items
 * at once, and they may treat those as one value. Tandem's reductions promise neither, so operands go as messages.
 */
record UserReducer(Context context, User_function function, boolean commutes) implements Reducer {
    @Override
    public void reduce(Slice mine, @Nullable Slice result, int root) {
        matching().reduce(root);
        Slice total = totalAtRankZero(mine);
        if (root != 0 && context.rank == 0) {
            matching().finishOneWay(send(total, root), root);
        } else if (result != null && root != 0) {
            context.hidden.recv(result, 0, 0);
        } else if (result != null) {
            total.copyTo(result);
        }
    }

    @Override
    public void allreduce(Slice mine, Slice result) {
        matching().allreduce();
        Slice total = totalAtRankZero(mine);
        if (context.rank == 0) {
            total.copyTo(result);
        }
        Broadcast.run(context.communicator(), result, 0);
    }

    @Override
    public void scan(Slice mine, Slice result) {
        matching().scan();
        Slice partial = copyOf(mine);
        for (int step = 1; step < context.size(); step *= 2) {
            int next = context.rank + step;
            Transfer sending = next < context.size() ? send(partial, next) : null;
            Slice lower = context.rank >= step ? receive(mine, context.rank - step) : null;
            if (sending != null) {
                matching().finishOneWay(sending, next);
            }
            if (lower != null) {
                combine(lower, partial);
            }
        }
        partial.copyTo(result);
    }

    @Override
    public void reduceScatter(Slice mine, Slice result, int[] counts) {
        matching().reduceScatter();
        Slice total = totalAtRankZero(mine);
        Slice[] parts = new Slice[counts.length];
        long start = total.offset();
        for (int rank = 0; rank < counts.length; rank++) {
            parts[rank] = Slice.of(total.array(), start, counts[rank], total.type());
            start += (long) counts[rank] * total.type().Extent();
        }
        new Moves(context).scatter(context.rank == 0 ? parts : null, result, 0);
    }

    /** Goes up a binomial tree. Where the order is free it is MPJ Express's, so that a function breaks its ties as there. */
    private Slice totalAtRankZero(Slice mine) {
        boolean isLeaf = context.rank % 2 == 1;
        Slice partial = isLeaf ? mine : copyOf(mine);
        for (int step = 1; step < context.size(); step *= 2) {
            if ((context.rank & step) != 0) {
                matching().finishOneWay(send(partial, context.rank - step), context.rank - step);
                break;
            }
            if (context.rank + step < context.size()) {
                Slice higher = receive(mine, context.rank + step);
                partial = commutes ? combine(higher, partial) : combine(partial, higher);
            }
        }
        return partial;
    }

    private Matching matching() {
        return new Matching(context);
    }

    private Slice combine(Slice in, Slice inOut) {
        function.Call(in.array(), in.offset(), inOut.array(), inOut.offset(), in.count(), in.type());
        return inOut;
    }

    private Transfer send(Slice data, int rank) {
        return new Sending(data).start(context.hidden, rank, 0, false);
    }

    private Slice receive(Slice like, int rank) {
        Slice operand = like.blank();
        int elements = context.hidden.recv(operand, rank, 0).numEls;
        if (elements != like.elements() && like.elements() > 0) {
            throw new IllegalArgumentException(
                    "rank %d reduces %d elements, but this rank %d".formatted(rank, elements, like.elements()));
        }
        return operand;
    }

    /** The function may change the objects that it is given. */
    private static Slice copyOf(Slice data) {
        Slice copy = data.blank();
        if (data.holdsObjects()) {
            copy.fill(Parcel.deepCopy(data.objects()));
        } else {
            data.copyTo(copy);
        }
        return copy;
    }
}
