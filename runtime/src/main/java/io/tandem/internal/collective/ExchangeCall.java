package io.tandem.internal.collective;

import io.tandem.Exchange;
import io.tandem.internal.drive.Condition;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.engine.Requests;
import java.time.Duration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicInteger;

/** An all-to-all that reports its blocks as they land. The engine appends to a list from which callers take. */
final class ExchangeCall extends CollectiveCall implements Exchange {
    private final int[] order;
    private final AtomicInteger landed = new AtomicInteger();
    private final AtomicInteger reported = new AtomicInteger();

    private final News news = new News();

    ExchangeCall(Team team) {
        super(team);
        order = new int[team.context().size()];
    }

    @Override
    void launch() {
        if (isDone()) {
            landed.set(0);
            reported.set(0);
        }
        super.launch();
    }

    @Override
    void blockLanded(int peer) {
        order[landed.get()] = peer;
        landed.incrementAndGet();
        signalWatchers();
    }

    @Override
    public int nextArrival() {
        return next(Driver.FOREVER);
    }

    @Override
    public int nextArrival(Duration timeout) {
        return next(Requests.nanosOf(timeout));
    }

    @Override
    public Iterable<Integer> arrivals() {
        return Arrivals::new;
    }

    private int next(long timeoutNs) {
        // Under "caller" this is the only chance for the other blocks to move between two pieces of work.
        if (!isDone()) {
            progress();
        }
        while (true) {
            awaitGoal(news, timeoutNs);
            boolean over = isDone();
            int index = reported.get();
            if (index < landed.get()) {
                if (reported.compareAndSet(index, index + 1)) {
                    return order[index];
                }
            } else if (over) {
                throwIfFailed();
                return NO_MORE;
            }
        }
    }

    private boolean hasNews() {
        return reported.get() < landed.get() || isDone();
    }

    private final class News implements Condition {
        @Override
        public boolean isReady() {
            return hasNews();
        }

        @Override
        public void watch(Runnable signal) {
            ExchangeCall.this.watch(signal);
        }

        @Override
        public void unwatch(Runnable signal) {
            ExchangeCall.this.unwatch(signal);
        }
    }

    private final class Arrivals implements Iterator<Integer> {
        private int peer = NO_MORE;

        @Override
        public boolean hasNext() {
            if (peer == NO_MORE) {
                peer = nextArrival();
            }
            return peer != NO_MORE;
        }

        @Override
        public Integer next() {
            if (!hasNext()) {
                throw new NoSuchElementException("every peer has been reported");
            }
            int next = peer;
            peer = NO_MORE;
            return next;
        }
    }
}
