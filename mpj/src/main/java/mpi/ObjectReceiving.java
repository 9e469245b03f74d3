package mpi;

import io.tandem.Span;
import io.tandem.TandemException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A receive of a {@link Parcel}: first its label, and then the pieces that this announces. */
final class ObjectReceiving implements Transfer {
    private final Wire wire;
    private final Slice into;
    private final byte[] label;
    private final io.tandem.Request first;
    private final List<io.tandem.Request> pieces = new ArrayList<>();
    private boolean fetched;
    private @Nullable Parcel parcel;
    private @Nullable RuntimeException failure;

    /** @param deferred whether the program goes on meanwhile. The sender must not have to wait until it comes back. */
    ObjectReceiving(Wire wire, Slice into, int source, int tag, boolean deferred) {
        this.wire = wire;
        this.into = into;
        label = Parcel.roomForLabel(into.elements());
        first = wire.messages().irecv(Span.of(label).as(Parcel.LABEL_TYPE), source, tag);
        wire.retain();
        if (deferred) {
            var _ = first.toFuture().whenComplete((_, _) -> fetch());
        }
    }

    @Override
    public io.tandem.@Nullable Request pending() {
        if (!first.isDone()) {
            return first;
        }
        fetch();
        return Transfer.firstPending(pieces);
    }

    @Override
    public Status finish() {
        io.tandem.Request.awaitAny(first);
        fetch();
        if (failure != null) {
            throw failure;
        }
        io.tandem.Request.awaitAll(pieces);
        if (parcel != null) {
            into.fill(parcel.open());
        }
        return Status.received(first.status(), into);
    }

    @Override
    public void cancel() {
        first.cancel();
    }

    private synchronized void fetch() {
        if (!fetched) {
            fetched = true;
            try {
                askForPieces();
            } catch (RuntimeException e) {
                failure = e;
            } finally {
                wire.release();
            }
        }
    }

    private void askForPieces() {
        io.tandem.Status status = awaitLabel();
        if (status.bytes() == 0) {
            return;
        }
        Parcel announced = Parcel.announcedBy(label, status.bytes());
        if (Parcel.REUSES_ROWS) {
            announced.landIn(into);
        }
        for (int i = 0; i < announced.pieces(); i++) {
            pieces.add(wire.pieces().irecv(announced.nextPiece(), status.source(), announced.tag()));
        }
        parcel = announced;
    }

    private io.tandem.Status awaitLabel() {
        try {
            return first.await();
        } catch (TandemException e) {
            if (e.reason() == TandemException.Reason.MISMATCH) {
                throw new IllegalArgumentException(
                        "MPI.OBJECT is received, but rank " + first.status().source() + " sent primitives");
            }
            if (e.reason() != TandemException.Reason.TRUNCATED) {
                throw e;
            }
            // The sender waits until its pieces are taken.
            Parcel refused = Parcel.announcedBy(label, label.length);
            for (int i = 0; i < refused.pieces(); i++) {
                wire.pieces().irecv(Span.EMPTY, first.status().source(), refused.tag());
            }
            throw new IllegalArgumentException(
                    "rank %d sent more objects than the %d that the count and the array allow"
                            .formatted(first.status().source(), into.elements()));
        }
    }
}
