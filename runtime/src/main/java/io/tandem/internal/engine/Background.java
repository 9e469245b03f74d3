package io.tandem.internal.engine;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Work that blocks, and so runs on another thread, as a request that can be awaited together with any other. */
public final class Background extends Operation {
    private final String name;
    private final BooleanSupplier moving;
    private boolean workIsOver;
    private Status status = Status.EMPTY;

    private Background(Engine engine, String name, BooleanSupplier moving) {
        super(engine);
        this.name = name;
        this.moving = moving;
    }

    /**
     * Starts work for a rank of {@code ranks}.
     *
     * @param moving tells whether it is getting further by itself, and is not waiting for another rank
     * @param work returns the bytes that the status reports
     */
    public static Background start(
            Communicator ranks, String name, Executor thread, BooleanSupplier moving, LongSupplier work) {
        // Every request knows its engine, and this one is done at once.
        Operation nothing = (Operation) ranks.irecv(Span.EMPTY, Communicator.NULL_RANK, 0);
        Background request = new Background(nothing.engine, name, moving);
        request.start();
        thread.execute(() -> request.perform(work));
        return request;
    }

    private void perform(LongSupplier work) {
        try {
            report(work.getAsLong(), null);
        } catch (TandemException e) {
            report(0, new Failure(e.reason(), String.valueOf(e.getMessage()), e.getCause()));
        } catch (RuntimeException | Error e) {
            Reason reason = e instanceof IllegalStateException ? Reason.ARENA_CLOSED : Reason.MISMATCH;
            report(0, new Failure(reason, e.toString(), e));
        }
    }

    private void report(long bytes, @Nullable Failure failure) {
        engine.driver().post(() -> {
            status = new Status(Communicator.ANY_SOURCE, Communicator.ANY_TAG, bytes, false);
            if (failure != null) {
                noteFailure(failure);
            }
            workIsOver = true;
            finish();
            engine.settle();
        });
    }

    @Override
    protected void begin() {}

    /** An engine that stops cannot stop the thread, which has the buffer until it reports. */
    @Override
    protected void finish() {
        if (workIsOver) {
            super.finish();
        } else {
            engine.pending().remove(this);
        }
    }

    @Override
    protected boolean isMoving() {
        return moving.getAsBoolean();
    }

    @Override
    protected Status outcome() {
        return status;
    }

    @Override
    protected @Nullable String kind() {
        return null;
    }

    @Override
    public String toString() {
        return name;
    }
}
