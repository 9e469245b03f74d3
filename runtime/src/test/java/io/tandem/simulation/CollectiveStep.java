package io.tandem.simulation;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** One collective call, in any form, checked against its definition. On one rank the reduction may throw. */
final class CollectiveStep implements Step {
    private static final int NOBODY = -1;

    enum Kind {
        BARRIER,
        BROADCAST,
        GATHER,
        SCATTER,
        ALLGATHER,
        ALLTOALL,
        ALLTOALLV,
        REDUCE,
        ALLREDUCE,
        REDUCE_SCATTER,
        SCAN,
        EXSCAN,
        GATHERV,
        SCATTERV,
        ALLGATHERV,
        NEIGHBOR_ALLTOALL
    }

    private final Circle circle;
    private final Kind kind;
    private final int root;
    private final int count;
    private final boolean commutative;
    private final int thrower;
    private final boolean brisk;

    /** Each rank's input is a block of {@code count} values for each rank. Most kinds use only the first block. */
    private final long[][] inputs;

    private int entered;

    CollectiveStep(Dice dice, Circle circle, Kind kind, int bytes, boolean brisk) {
        this.brisk = brisk;
        this.circle = circle;
        this.kind = kind;
        this.root = dice.below(circle.size());
        this.count = bytes / Long.BYTES;
        this.commutative = dice.oneIn(2);
        this.thrower =
                !commutative && kind.compareTo(Kind.REDUCE) >= 0 && kind.compareTo(Kind.EXSCAN) <= 0 && dice.oneIn(4)
                        ? dice.below(circle.size())
                        : NOBODY;
        this.inputs = new long[circle.size()][];
        Arrays.setAll(inputs, _ -> dice.longs(circle.size() * count));
    }

    @Override
    public void play(Player player) {
        int rank = circle.rankOf(player);
        if (rank < 0) {
            return;
        }
        Communicator communicator = player.communicator(circle);
        long[] expected = expected(rank);
        long[] input = inputs[rank].clone();
        long[] result = kind == Kind.BROADCAST && rank == root ? expected.clone() : new long[expected.length];
        entered++;
        int form = player.dice().below(3);
        if (form == 0) {
            finish(() -> call(communicator, rank, input, result), input, result, expected);
            return;
        }
        Request request = form == 1
                ? call(communicator.start(), rank, input, result)
                : call(communicator.plan(), rank, input, result).start();
        if (brisk) {
            finish(request::await, input, result, expected);
        } else {
            player.later(() -> finish(request::await, input, result, expected));
        }
    }

    private <R> R call(Collectives<R> collectives, int rank, long[] input, long[] result) {
        Span all = Span.of(input);
        Span first = Span.of(input, 0, count);
        Span into = Span.of(result);
        return switch (kind) {
            case BARRIER -> collectives.barrier();
            case BROADCAST -> collectives.broadcast(into, root);
            case GATHER -> collectives.gather(first, into, root);
            case SCATTER -> collectives.scatter(all, into, root);
            case ALLGATHER -> collectives.allgather(first, into);
            case ALLTOALL -> collectives.alltoall(all, into);
            case ALLTOALLV -> {
                int[] outgoing = ranks().map(peer -> unevenCount(rank, peer)).toArray();
                int[] starts = ranks().map(peer -> peer * count).toArray();
                int[] incoming = ranks().map(peer -> unevenCount(peer, rank)).toArray();
                yield collectives.alltoallv(Blocks.of(all, outgoing, starts), Blocks.of(into, incoming));
            }
            case REDUCE -> collectives.reduce(first, into, reduction(rank), root);
            case ALLREDUCE -> collectives.allreduce(first, into, reduction(rank));
            case REDUCE_SCATTER -> collectives.reduceScatter(all, into, reduction(rank));
            case SCAN -> collectives.scan(first, into, reduction(rank));
            case EXSCAN -> collectives.exscan(first, into, reduction(rank));
            case GATHERV -> collectives.gatherv(first, Blocks.even(into, circle.size()), root);
            case SCATTERV -> collectives.scatterv(Blocks.even(all, circle.size()), into, root);
            case ALLGATHERV -> collectives.allgatherv(first, Blocks.even(into, circle.size()));
            case NEIGHBOR_ALLTOALL ->
                collectives.neighborAlltoall(
                        new int[] {(rank + 1) % circle.size()},
                        Blocks.of(first),
                        new int[] {before(rank)},
                        Blocks.of(into));
        };
    }

    private long[] expected(int rank) {
        return switch (kind) {
            case BARRIER -> new long[0];
            case BROADCAST -> block(root, 0);
            case EXSCAN -> rank == 0 ? new long[count] : reduced(rank, 0);
            case NEIGHBOR_ALLTOALL -> block(before(rank), 0);
            case GATHER, GATHERV -> rank == root ? joined(peer -> block(peer, 0)) : new long[0];
            case SCATTER, SCATTERV -> block(root, rank);
            case ALLGATHER, ALLGATHERV -> joined(peer -> block(peer, 0));
            case ALLTOALL -> joined(peer -> block(peer, rank));
            case ALLTOALLV -> joined(peer -> Arrays.copyOf(block(peer, rank), unevenCount(peer, rank)));
            case REDUCE -> rank == root ? reduced(circle.size(), 0) : new long[0];
            case ALLREDUCE -> reduced(circle.size(), 0);
            case REDUCE_SCATTER -> reduced(circle.size(), rank);
            case SCAN -> reduced(rank + 1, 0);
        };
    }

    private void finish(Runnable wait, long[] input, long[] result, long[] expected) {
        try {
            wait.run();
        } catch (TandemException e) {
            // A rank that has heard of the failure may close before this one hears of it.
            if (thrower != NOBODY && (e.reason() == Reason.REDUCTION_FAILED || e.reason() == Reason.PEER_CLOSED)) {
                return;
            }
            throw e;
        } finally {
            Arrays.fill(input, -1);
        }
        if (!Arrays.equals(result, expected)) {
            throw new AssertionError(this + " is wrong at element " + Arrays.mismatch(result, expected));
        }
        if (kind == Kind.BARRIER && entered < circle.size()) {
            throw new AssertionError(this + " ended when only " + entered + " had entered");
        }
        Arrays.fill(result, -1);
    }

    private Reduction reduction(int rank) {
        LongBinaryOperator throwing = (_, _) -> {
            throw new ArithmeticException("as planned");
        };
        return commutative
                ? Reduction.SUM
                : Reduction.ofLongs(rank == thrower ? throwing : CollectiveStep::compose, false);
    }

    /** Composes two maps x → ax + b, with a (made odd) and b in the halves of a long: associative, but order matters. */
    private static long compose(long left, long right) {
        int factor = (int) (left >> 32) | 1;
        int product = factor * ((int) (right >> 32) | 1);
        return (long) product << 32 | Integer.toUnsignedLong(factor * (int) right + (int) left);
    }

    private long[] reduced(int ranks, int block) {
        long[] result = block(0, block);
        for (int rank = 1; rank < ranks; rank++) {
            long[] next = block(rank, block);
            Arrays.setAll(result, i -> commutative ? result[i] + next[i] : compose(result[i], next[i]));
        }
        return result;
    }

    private int before(int rank) {
        return Math.floorMod(rank - 1, circle.size());
    }

    private int unevenCount(int from, int to) {
        return count * ((from + 2 * to + root) % 3) / 2;
    }

    private long[] block(int rank, int block) {
        return Arrays.copyOfRange(inputs[rank], block * count, (block + 1) * count);
    }

    private long[] joined(IntFunction<long[]> blocks) {
        return ranks().mapToObj(blocks).flatMapToLong(Arrays::stream).toArray();
    }

    private IntStream ranks() {
        return IntStream.range(0, circle.size());
    }

    @Override
    public String toString() {
        return kind + " of " + count + " longs with root " + root + " on " + circle
                + (thrower == NOBODY ? "" : ", whose reduction throws on " + thrower);
    }
}
