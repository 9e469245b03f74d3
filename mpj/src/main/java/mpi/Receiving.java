package mpi;

import io.tandem.Span;
import org.jspecify.annotations.Nullable;

/** A receive of primitives. */
final class Receiving implements Transfer {
    private final Slice into;
    private final @Nullable Scratch stage;
    private final io.tandem.Request request;

    /** @param deferred whether the array must stay as it is until {@link #finish} */
    Receiving(Wire wire, Slice into, int source, int tag, boolean deferred) {
        this.into = into;
        stage = deferred || !into.isPlain() ? new Scratch(into.bytes()) : null;
        Span target = stage == null ? into.span() : stage.span(0, into.bytes(), into.base().element);
        request = wire.messages().irecv(target, source, tag);
    }

    @Override
    public io.tandem.@Nullable Request pending() {
        return request.isDone() ? null : request;
    }

    @Override
    public Status finish() {
        io.tandem.Status status = request.await();
        if (stage != null) {
            if (!status.cancelled()) {
                into.fill(stage.span(0, status.bytes(), Base.BYTE.element));
            }
            stage.release();
        }
        return Status.received(status, into);
    }

    @Override
    public void cancel() {
        request.cancel();
    }
}
