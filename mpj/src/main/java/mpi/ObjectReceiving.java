package mpi;

import io.tandem.Span;
import io.tandem.TandemException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A receive of a {@link Parcel}: first its label, and then the pieces that this announces. */
final class ObjectReceiving implements Transfer {
    /** A waiting receiver makes rows only this far ahead of the data, so that they are filled while still in the cache. */
    private static final int PIECES_AHEAD = 2;

    private static final int ALL = Integer.MAX_VALUE;

    private final Wire wire;
    private final boolean deferred;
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
        this.deferred = deferred;
        label = Parcel.roomForLabel(into.elements());
        first = wire.messages().irecv(Span.of(label).as(Parcel.LABEL_TYPE), source, tag);
        wire.retain();
        if (deferred) {
            fetchUnattended();
        }
    }

    @Override
    public io.tandem.@Nullable Request pending() {
        if (!first.isDone()) {
            return first;
        }
        fetch(ALL);
        return Transfer.firstPending(pieces);
    }

    @Override
    public Status finish() {
        io.tandem.Request.awaitAny(first);
        try {
            for (int piece = 0; piece < fetch(deferred ? ALL : piece + PIECES_AHEAD); piece++) {
                pieces.get(piece).await();
            }
        } finally {
            // The sender waits until all are taken.
            fetch(ALL);
        }
        if (failure != null) {
            throw failure;
        }
        if (parcel != null) {
            into.fill(parcel.open());
        }
        return Status.received(first.status(), into);
    }

    @Override
    public void cancel() {
        first.cancel();
        if (!deferred) {
            fetchUnattended();
        }
    }

    private void fetchUnattended() {
        var _ = first.toFuture().whenComplete((_, _) -> fetch(ALL));
    }

    /** Posts receives for the first pieces, and returns how many have one. */
    private synchronized int fetch(int wanted) {
        if (!fetched) {
            try {
                parcel = parcel == null ? announced() : parcel;
                while (parcel != null && pieces.size() < Math.min(wanted, parcel.pieces())) {
                    pieces.add(wire.pieces()
                            .irecv(parcel.nextPiece(), first.status().source(), parcel.tag()));
                }
            } catch (RuntimeException e) {
                failure = e;
            }
            fetched = failure != null || parcel == null || pieces.size() == parcel.pieces();
            if (fetched) {
                wire.release();
            }
        }
        return pieces.size();
    }

    private @Nullable Parcel announced() {
        long bytes = awaitLabel().bytes();
        if (bytes == 0) {
            return null;
        }
        Parcel announced = Parcel.announcedBy(label, bytes);
        if (Parcel.REUSES_ROWS) {
            announced.landIn(into);
        }
        return announced;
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
