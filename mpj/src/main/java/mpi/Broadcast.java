package mpi;

import io.tandem.Communicator;
import io.tandem.Span;

/**
 * A broadcast whose receivers may have room for more than the root sends. A head says what comes, and holds it if it is short.
 * A rank that cannot take the data still takes part, so that it holds up no other.
 */
final class Broadcast {
    private static final int FIELDS = 2;
    private static final int SHORT_WORDS = 14;

    private Broadcast() {}

    static void run(Communicator ranks, Slice data, int root) {
        if (ranks.rank() == root) {
            send(ranks, data);
        } else {
            receive(ranks, data, root);
        }
    }

    private static void send(Communicator ranks, Slice data) {
        Parcel parcel = data.holdsObjects() ? Parcel.of(data.objects()) : null;
        Span first = parcel == null ? data.span() : Span.of(parcel.label());
        long[] head = new long[FIELDS + SHORT_WORDS];
        head[0] = first.byteSize();
        head[1] = data.base().code();
        if (isShort(head)) {
            first.copyTo(dataIn(head));
        }
        ranks.broadcast(Span.of(head), ranks.rank());
        if (!isShort(head)) {
            ranks.broadcast(first, ranks.rank());
        }
        if (parcel != null) {
            movePieces(ranks, parcel, ranks.rank());
        }
    }

    private static void receive(Communicator ranks, Slice into, int root) {
        long[] head = new long[FIELDS + SHORT_WORDS];
        ranks.broadcast(Span.of(head), root);
        long bytes = head[0];
        Base base = Base.ofCode((int) head[1]);
        if (base == Base.OBJECT) {
            byte[] label = new byte[(int) bytes];
            ranks.broadcast(Span.of(label), root);
            Parcel parcel = Parcel.announcedBy(label, bytes);
            if (Parcel.REUSES_ROWS) {
                parcel.landIn(into);
            }
            movePieces(ranks, parcel, root);
            into.requireBase(base);
            into.fill(parcel.open());
        } else if (!isShort(head) && base == into.base() && into.isPlain() && bytes <= into.bytes()) {
            ranks.broadcast(into.span().slice(0, bytes / base.bytes(1)), root);
        } else if (bytes > 0) {
            Span data = isShort(head) ? dataIn(head) : Span.ofArray(base.newArray((int) (bytes / base.bytes(1))));
            if (!isShort(head)) {
                ranks.broadcast(data, root);
            }
            into.requireBase(base);
            into.fill(data);
        }
    }

    private static void movePieces(Communicator ranks, Parcel parcel, int root) {
        for (int i = 0; i < parcel.pieces(); i++) {
            ranks.broadcast(parcel.nextPiece(), root);
        }
    }

    private static boolean isShort(long[] head) {
        return head[0] <= SHORT_WORDS * Long.BYTES;
    }

    private static Span dataIn(long[] head) {
        return Span.of(head, FIELDS, SHORT_WORDS).as(Base.BYTE.element).slice(0, head[0]);
    }
}
