package mpi;

import io.tandem.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Data that is made ready once, and then sent to any number of ranks. */
final class Sending implements Transfer {
    private final List<io.tandem.Request> requests = new ArrayList<>(1);

    /** The message that the receiver matches, and then a parcel's pieces. */
    private final Span[] spans;

    private final int pieceTag;
    private final Base base;

    /** From this span on, the memory is the program's. */
    private final int firstBorrowed;

    private @Nullable Scratch copy;

    Sending(Slice data) {
        if (data.holdsObjects() && data.elements() > 0) {
            Parcel parcel = Parcel.of(data.objects());
            spans = new Span[1 + parcel.pieces()];
            spans[0] = Span.of(parcel.label()).as(Parcel.LABEL_TYPE);
            for (int i = 1; i < spans.length; i++) {
                spans[i] = parcel.nextPiece();
            }
            pieceTag = parcel.tag();
            base = parcel.base();
            firstBorrowed = base == Base.OBJECT ? spans.length : 1;
        } else {
            spans = new Span[] {data.elements() == 0 ? Span.EMPTY : data.span()};
            pieceTag = 0;
            base = data.base();
            firstBorrowed = 0;
        }
    }

    long bytes() {
        return bytesFrom(0);
    }

    /** Copies the data, so that the program may change its own at once. */
    Sending detach() {
        Scratch scratch = new Scratch(bytesFrom(firstBorrowed));
        long start = 0;
        for (int i = firstBorrowed; i < spans.length; i++) {
            Span original = spans[i];
            spans[i] = scratch.span(start, original.byteSize(), base.element);
            original.copyTo(spans[i]);
            start += original.byteSize();
        }
        copy = scratch;
        return this;
    }

    Sending start(Wire wire, int destination, int tag, boolean synchronous) {
        requests.add(
                synchronous
                        ? wire.messages().issend(spans[0], destination, tag)
                        : wire.messages().isend(spans[0], destination, tag));
        for (int i = 1; i < spans.length; i++) {
            requests.add(wire.pieces().isend(spans[i], destination, pieceTag));
        }
        return this;
    }

    @Override
    public io.tandem.@Nullable Request pending() {
        return Transfer.firstPending(requests);
    }

    @Override
    public Status finish() {
        io.tandem.Request.awaitAll(requests);
        release();
        return Status.empty();
    }

    /** Gives up the copy, once nothing is pending. */
    void release() {
        if (copy != null) {
            copy.release();
            copy = null;
        }
    }

    private long bytesFrom(int first) {
        long bytes = 0;
        for (int i = first; i < spans.length; i++) {
            bytes += spans[i].byteSize();
        }
        return bytes;
    }
}
