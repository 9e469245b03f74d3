package io.tandem.internal.engine;

import io.tandem.Status;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Watchers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A future that moves data while it is waited for, as do those chained from it. Under "caller" nobody else would. */
final class DrivingFuture<T> extends CompletableFuture<T> {
    private final Operation origin;

    private DrivingFuture(Operation origin) {
        this.origin = origin;
    }

    static CompletableFuture<Status> of(Operation operation) {
        DrivingFuture<Status> future = new DrivingFuture<>(operation);
        AtomicBoolean claimed = new AtomicBoolean();
        Runnable signal = new Runnable() {
            @Override
            public void run() {
                if (operation.isReady() && claimed.compareAndSet(false, true)) {
                    operation.unwatch(this);
                    // Read here, since a plan's request may be started again before the other thread runs.
                    Runnable completion = completion(future, operation);
                    if (operation.engine.driver().baton().isHeldByCurrentThread()) {
                        Thread.startVirtualThread(completion);
                    } else {
                        completion.run();
                    }
                }
            }
        };
        operation.watch(signal);
        signal.run();
        return future;
    }

    private static Runnable completion(CompletableFuture<Status> future, Operation operation) {
        Failure failure = operation.verdict();
        Status status = operation.outcome();
        if (failure == null) {
            return () -> future.complete(status);
        }
        RuntimeException exception = operation.exceptionFor(failure);
        return () -> future.completeExceptionally(exception);
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new DrivingFuture<>(origin);
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        if (!isDone()) {
            origin.block(new Completion(), Driver.FOREVER, true);
        }
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!isDone() && origin.block(new Completion(), unit.toNanos(timeout), true) == Driver.Outcome.INTERRUPTED) {
            var _ = Thread.interrupted();
            throw new InterruptedException();
        }
        return super.get(0, unit);
    }

    @Override
    public T join() {
        if (!isDone()) {
            origin.block(new Completion(), Driver.FOREVER, false);
        }
        return super.join();
    }

    /** The future completes outside the engine, so its waiter may have to be woken from the selector. */
    private final class Completion extends Watchers {
        Completion() {
            origin.aboutToWait();
            var _ = whenComplete((_, _) -> {
                signalWatchers();
                origin.engine.driver().baton().wakeHolder();
            });
        }

        @Override
        public boolean isReady() {
            return isDone();
        }
    }
}
