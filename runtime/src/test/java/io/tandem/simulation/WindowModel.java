package io.tandem.simulation;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * A window, and the steps that use it. Each epoch deals out stretches of the memory to accesses whose outcome does not
 * depend on their order, so the model can apply them as they are drawn.
 */
final class WindowModel {
    /** Element 0 of each part is a counter, which only holders of the exclusive lock touch. */
    private static final int COUNTER = 0;

    private final Circle circle;
    private final int longestAtomic;
    private final long[][] model;
    private final long[][] memory;
    private final Window[] windows;

    private enum Synchronization {
        FENCE,
        POST_AND_START,
        LOCK_ALL,
        LOCK_EACH
    }

    private enum Kind {
        PUT,
        GET,
        SUM,
        EXCHANGE,
        COMPARE_AND_SWAP
    }

    /** For a swap, the data is the value to compare with and the new one. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Access(Kind kind, int origin, Target target, long[] data, long[] expected) {}

    /** A piece of an atomic access must fit a frame, which a simulated link may make smaller than a real one does. */
    WindowModel(Dice dice, Circle circle, int bytes, int fragmentBytes) {
        this.circle = circle;
        this.longestAtomic =
                fragmentBytes < Conditions.SMALLEST_REAL_FRAGMENT ? fragmentBytes / Long.BYTES : Integer.MAX_VALUE;
        this.model = new long[circle.size()][];
        Arrays.setAll(model, _ -> dice.longs(dice.between(1, 1 + bytes / Long.BYTES)));
        this.memory = snapshot();
        this.windows = new Window[circle.size()];
    }

    Circle circle() {
        return circle;
    }

    Step open() {
        return step("open", player -> {
            int rank = circle.rankOf(player);
            windows[rank] = player.communicator(circle).createWindow(Span.of(memory[rank]));
        });
    }

    Step close() {
        return step("close", player -> windows[circle.rankOf(player)].close());
    }

    Step epoch(Dice dice) {
        Synchronization synchronization = dice.pick(List.of(Synchronization.values()));
        List<Access> accesses = new ArrayList<>();
        for (int owner = 0; owner < circle.size(); owner++) {
            for (int start = COUNTER + 1; start < model[owner].length; ) {
                int length = dice.between(1, model[owner].length - start);
                draw(dice, owner, start, length, accesses);
                start += dice.between(length, 2 * length);
            }
        }
        long[][] after = snapshot();
        return step(synchronization + " epoch on", player -> {
            int rank = circle.rankOf(player);
            List<Access> own =
                    accesses.stream().filter(access -> access.origin() == rank).toList();
            perform(synchronization, player.communicator(circle), windows[rank], own);
            require(memory[rank], after[rank], "the memory of member " + rank);
        });
    }

    /** Every member adds one to a counter by a get and a put, which loses counts unless the lock is exclusive. */
    Step count(Dice dice) {
        int owner = dice.below(circle.size());
        model[owner][COUNTER] += circle.size();
        long[][] after = snapshot();
        return step("count under an exclusive lock in", player -> {
            int rank = circle.rankOf(player);
            Window window = windows[rank];
            long[] counter = new long[1];
            player.communicator(circle).barrier();
            window.lock(Window.Lock.EXCLUSIVE, owner);
            window.get(Span.of(counter), Target.at(owner, COUNTER));
            window.flush(owner);
            counter[0]++;
            window.put(Span.of(counter), Target.at(owner, COUNTER));
            window.unlock(owner);
            player.communicator(circle).barrier();
            require(memory[rank], after[rank], "the memory of member " + rank);
        });
    }

    private void draw(Dice dice, int owner, int start, int room, List<Access> accesses) {
        Kind kind = dice.pick(List.of(Kind.values()));
        int length = switch (kind) {
            case PUT, GET -> room;
            case SUM, EXCHANGE -> Math.min(room, longestAtomic);
            case COMPARE_AND_SWAP -> 1;
        };
        int origin = dice.below(circle.size());
        for (int left = kind == Kind.PUT ? 1 : dice.between(1, 3); left > 0; left--) {
            long[] before = Arrays.copyOfRange(model[owner], start, start + length);
            long[] data = dice.longs(length);
            long[] after = switch (kind) {
                case GET -> before;
                case PUT, EXCHANGE, COMPARE_AND_SWAP -> data;
                case SUM -> sum(before, data);
            };
            if (kind == Kind.COMPARE_AND_SWAP) {
                boolean succeeds = dice.oneIn(2);
                data = new long[] {succeeds ? before[0] : ~before[0], data[0]};
                after = succeeds ? after : before;
            }
            System.arraycopy(after, 0, model[owner], start, length);
            boolean commutes = kind == Kind.GET || kind == Kind.SUM;
            accesses.add(new Access(
                    kind, commutes ? dice.below(circle.size()) : origin, Target.at(owner, start), data, before));
        }
    }

    private void perform(Synchronization synchronization, Communicator members, Window window, List<Access> own) {
        List<Runnable> checks = new ArrayList<>();
        Consumer<Access> start = access -> checks.add(start(window, access));
        switch (synchronization) {
            case FENCE -> {
                window.fence();
                own.forEach(start);
                window.fence();
            }
            case POST_AND_START -> {
                window.post(window.group());
                window.start(window.group());
                own.forEach(start);
                window.complete();
                window.await();
            }
            case LOCK_ALL -> {
                members.barrier();
                window.lockAll();
                own.forEach(start);
                window.unlockAll();
                members.barrier();
            }
            case LOCK_EACH -> {
                members.barrier();
                for (Access access : own) {
                    window.lock(
                            access.kind() == Kind.PUT ? Window.Lock.EXCLUSIVE : Window.Lock.SHARED,
                            access.target().rank());
                    start.accept(access);
                    window.unlock(access.target().rank());
                }
                members.barrier();
            }
        }
        checks.forEach(Runnable::run);
    }

    /** Starts an access, and returns the check of what it has fetched. */
    private Runnable start(Window window, Access access) {
        long[] fetched = new long[access.expected().length];
        Span data = Span.of(access.data());
        Span into = Span.of(fetched);
        switch (access.kind()) {
            case PUT -> window.put(data, access.target());
            case GET -> window.get(into, access.target());
            case SUM -> window.accumulate(data, access.target(), Reduction.SUM);
            case EXCHANGE -> window.getAccumulate(data, into, access.target(), Reduction.REPLACE);
            case COMPARE_AND_SWAP -> window.compareAndSwap(data.slice(0, 1), data.slice(1, 1), into, access.target());
        }
        boolean fetches = access.kind() != Kind.PUT && access.kind() != Kind.SUM;
        return fetches ? () -> require(fetched, access.expected(), access.kind() + " at " + access.target()) : () -> {};
    }

    private Step step(String what, Step part) {
        return new Step.Named(what + " the window of " + circle, player -> {
            if (circle.rankOf(player) >= 0) {
                part.play(player);
            }
        });
    }

    private long[][] snapshot() {
        return Arrays.stream(model).map(long[]::clone).toArray(long[][]::new);
    }

    private void require(long[] actual, long[] expected, String what) {
        if (!Arrays.equals(actual, expected)) {
            throw new AssertionError(
                    what + " in the window of " + circle + " is wrong at element " + Arrays.mismatch(actual, expected));
        }
    }

    private static long[] sum(long[] left, long[] right) {
        long[] sum = new long[left.length];
        Arrays.setAll(sum, i -> left[i] + right[i]);
        return sum;
    }
}
