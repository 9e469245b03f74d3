package io.tandem.examples;

import static io.tandem.PointToPoint.ANY_SOURCE;

import io.tandem.Communicator;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Counts primes on workers that may die. Rank 0 hands out ranges of numbers, and gives a dead worker's range to another.
 * Run it with {@code --survive}, and kill any ranks but the first.
 */
public final class TaskFarm {
    private static final int RANGE = 100_000;
    private static final int STOP = -1;

    private TaskFarm() {}

    /** Takes the number of ranges. */
    public static void main(String[] args) {
        int ranges = Arguments.number(args, 0, "the number of ranges", 1000, Integer.MAX_VALUE / RANGE);
        try (Session session = Tandem.open()) {
            System.out.println("rank " + session.rank() + " is process "
                    + ProcessHandle.current().pid());
            if (session.rank() == 0) {
                System.out.println(lead(session.world(), ranges) + " primes below " + ranges * RANGE);
            } else {
                while (work(session.world())) {}
            }
        }
    }

    static long lead(Communicator world, int ranges) {
        Queue<Integer> undone =
                new ArrayDeque<>(IntStream.range(0, ranges).boxed().toList());
        Queue<Integer> idle =
                new ArrayDeque<>(IntStream.range(1, world.size()).boxed().toList());
        Map<Integer, Integer> rangeOfWorker = new HashMap<>();
        long total = 0;
        while (!rangeOfWorker.isEmpty() || (!undone.isEmpty() && !idle.isEmpty())) {
            try {
                while (!undone.isEmpty() && !idle.isEmpty()) {
                    rangeOfWorker.put(idle.element(), undone.element());
                    world.send(Span.of(new int[] {undone.remove()}), idle.remove(), 0);
                }
                long[] primes = new long[1];
                Status answer = world.recv(Span.of(primes), ANY_SOURCE, 0);
                // A worker's last answer may be read after the news of its death.
                if (rangeOfWorker.remove(answer.source()) != null) {
                    total += primes[0];
                    idle.add(answer.source());
                }
            } catch (TandemException e) {
                rethrowUnlessDeath(e);
                for (int dead : world.failedRanks()) {
                    idle.remove(dead);
                    Optional.ofNullable(rangeOfWorker.remove(dead)).ifPresent(undone::add);
                }
            }
        }
        idle.forEach(worker -> dismiss(world, worker));
        // What is left once no worker is.
        return total + undone.stream().mapToLong(TaskFarm::primesIn).sum();
    }

    /** Does one task, and returns whether there may be more. */
    static boolean work(Communicator world) {
        int[] range = new int[1];
        world.recv(Span.of(range), 0, 0);
        if (range[0] != STOP) {
            world.send(Span.of(new long[] {primesIn(range[0])}), 0, 0);
        }
        return range[0] != STOP;
    }

    private static void dismiss(Communicator world, int worker) {
        try {
            world.send(Span.of(new int[] {STOP}), worker, 0);
        } catch (TandemException e) {
            rethrowUnlessDeath(e);
        }
    }

    private static void rethrowUnlessDeath(TandemException e) {
        if (e.reason() != Reason.PEER_FAILED) {
            throw e;
        }
    }

    private static long primesIn(int range) {
        return IntStream.range(range * RANGE, (range + 1) * RANGE)
                .filter(TaskFarm::isPrime)
                .count();
    }

    private static boolean isPrime(int number) {
        for (int divisor = 2; divisor <= number / divisor; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return number > 1;
    }
}
