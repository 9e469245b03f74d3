package io.tandem.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Lets one rank's thread run at a time, chosen by the dice, so that a run depends on nothing else. It keeps the clock,
 * which ticks with each poll and jumps ahead when all ranks sleep. If no sleeper has anything to wake for, they are stuck.
 */
final class Scheduler {
    static final long NEVER = Long.MAX_VALUE;

    private static final int FEW_RANKS = 64;
    private static final long MOST_POLLS = 20_000_000;

    private final Dice dice;
    private final Supplier<String> waits;
    private final List<Seat> unfinished = new ArrayList<>();
    private final List<Seat> seats;
    private long now;
    private long polls;
    private String stuck;

    private static final class Seat {
        final Semaphore turn = new Semaphore(0);
        LongSupplier readyAt = () -> 0;
    }

    /** Takes the way to describe what the ranks wait for. */
    Scheduler(int ranks, Dice dice, Supplier<String> waits) {
        this.dice = dice;
        this.waits = waits;
        this.seats = IntStream.range(0, ranks).mapToObj(_ -> new Seat()).toList();
        unfinished.addAll(seats);
        next().turn.release();
    }

    long now() {
        return now;
    }

    /** Returns the report of a deadlock or livelock, or null. */
    String stuck() {
        return stuck;
    }

    void enter(int rank) {
        seats.get(rank).turn.acquireUninterruptibly();
    }

    void leave(int rank) {
        unfinished.remove(seats.get(rank));
        if (!unfinished.isEmpty()) {
            next().turn.release();
        }
    }

    void tick() {
        now++;
        if (++polls > MOST_POLLS && stuck == null) {
            stuck = "livelock: " + waits.get();
        }
        failIfStuck();
    }

    void giveWay(int rank) {
        sleepUntil(rank, () -> 0);
    }

    /** Lets the others run, at least until the clock reaches a time that they may bring forward. */
    @SuppressWarnings("ReferenceEquality") // Seats have no other equality.
    void sleepUntil(int rank, LongSupplier readyAt) {
        Seat own = seats.get(rank);
        own.readyAt = readyAt;
        Seat next = next();
        if (next != own) {
            next.turn.release();
            own.turn.acquireUninterruptibly();
        }
        failIfStuck();
    }

    private Seat next() {
        // Asking thousands of ranks at each turn would take hours.
        for (int left = unfinished.size() > FEW_RANKS ? unfinished.size() : 0, at = left == 0 ? 0 : dice.below(left);
                left > 0;
                left--) {
            Seat seat = unfinished.get((at + left) % unfinished.size());
            if (seat.readyAt.getAsLong() <= now) {
                return seat;
            }
        }
        List<Seat> ready = new ArrayList<>();
        long earliest = NEVER;
        for (Seat seat : unfinished) {
            long readyAt = Math.max(now, seat.readyAt.getAsLong());
            if (readyAt < earliest) {
                earliest = readyAt;
                ready.clear();
            }
            if (readyAt == earliest) {
                ready.add(seat);
            }
        }
        if (earliest != NEVER) {
            now = earliest;
        } else if (stuck == null) {
            stuck = "deadlock: " + waits.get();
        }
        return dice.pick(ready);
    }

    /** An engine whose network throws fails all its requests, so every rank comes to an end. */
    private void failIfStuck() {
        if (stuck != null) {
            throw new AssertionError(stuck);
        }
    }
}
