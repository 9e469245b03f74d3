package io.tandem.examples;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Sorts keys that are spread over the ranks: {@code SampleSort [KEYS_PER_RANK]}. The ranks agree on splitters from a
 * sample, and each key goes to the rank whose range holds it. No rank knows how many keys it will get, which is what
 * {@link Communicator#shuffle} is for.
 */
public final class SampleSort {
    private SampleSort() {}

    public static void main(String[] args) {
        int keysPerRank = Arguments.number(args, 0, "KEYS_PER_RANK", 1_000_000, 1_000_000_000);
        try (Session session = Tandem.open()) {
            String report = run(session.world(), keysPerRank);
            if (session.rank() == 0) {
                System.out.println(report);
            }
        }
    }

    static String run(Communicator world, int keysPerRank) {
        long[] keys = new SplittableRandom(world.rank()).longs(keysPerRank).toArray();
        long[] sorted = sort(world, keys);
        check(world, keys, sorted);
        int most = world.allreduce(sorted.length, Reduction.MAX);
        return "sorted %d keys on %d ranks; the fullest holds %d"
                .formatted((long) keysPerRank * world.size(), world.size(), most);
    }

    /** Returns this rank's part of the sorted whole. Equal keys end on one rank. */
    static long[] sort(Communicator world, long[] unsorted) {
        long[] keys = unsorted.clone();
        Arrays.sort(keys);
        long[] sample = sample(world, keys);
        int[] counts = new int[world.size()];
        int rank = 0;
        for (long key : keys) {
            while (rank + 1 < world.size() && key >= quantile(sample, rank + 1, world.size())) {
                rank++;
            }
            counts[rank]++;
        }
        long[] mine =
                world.shuffle(Blocks.of(Span.of(keys), counts), long[]::new).values();
        Arrays.sort(mine);
        return mine;
    }

    /** Returns evenly spaced keys of every rank that has any, sorted. */
    private static long[] sample(Communicator world, long[] sortedKeys) {
        long[] own = new long[sortedKeys.length == 0 ? 0 : world.size()];
        Arrays.setAll(own, i -> quantile(sortedKeys, i, own.length));
        Span[] toEveryone = new Span[world.size()];
        Arrays.fill(toEveryone, Span.of(own));
        long[] all = world.shuffle(Blocks.of(toEveryone), long[]::new).values();
        Arrays.sort(all);
        return all;
    }

    private static long quantile(long[] sorted, int part, int parts) {
        return sorted[(int) ((long) sorted.length * part / parts)];
    }

    /** Throws on every rank if the keys are out of order, or their number or sum has changed. */
    static void check(Communicator world, long[] before, long[] after) {
        long[] last = {after.length == 0 ? Long.MIN_VALUE : after[after.length - 1]};
        long[] greatestBelow = {Long.MIN_VALUE};
        world.exscan(Span.of(last), Span.of(greatestBelow), Reduction.MAX);
        long descents = 0;
        long previous = greatestBelow[0];
        for (long key : after) {
            descents += key < previous ? 1 : 0;
            previous = key;
        }
        long sumChange = Arrays.stream(after).sum() - Arrays.stream(before).sum();
        long[] faults = {descents, (long) after.length - before.length, sumChange};
        world.allreduce(Span.of(faults), Reduction.SUM);
        if (!Arrays.equals(faults, new long[faults.length])) {
            throw new IllegalStateException("%d keys are out of order; their number changed by %d and their sum by %d"
                    .formatted(faults[0], faults[1], faults[2]));
        }
    }
}
