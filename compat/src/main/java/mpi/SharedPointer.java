package mpi;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.util.Arrays;

/** A file's shared pointer, in bytes of the view's data: one number in a window of rank 0. */
final class SharedPointer {
    private static final Target PLACE = Target.at(0, 0);

    private final Communicator ranks;
    private final Window window;

    /** Collective. */
    SharedPointer(Communicator ranks, long start) {
        this.ranks = ranks;
        window = ranks.createWindow(Span.of(new long[] {start}));
        window.lockAll();
    }

    /** Moves the pointer on, and returns where it was. */
    long advance(long bytes) {
        return fetchAnd(Reduction.SUM, bytes);
    }

    /** As {@link #advance} on each rank in turn. Collective. */
    long advanceInOrder(long bytes) {
        long[] sizes = new long[ranks.size()];
        ranks.allgather(Span.of(new long[] {bytes}), Span.of(sizes));
        long[] start = {ranks.rank() == 0 ? advance(Arrays.stream(sizes).sum()) : 0};
        ranks.broadcast(Span.of(start), 0);
        return start[0] + Arrays.stream(sizes, 0, ranks.rank()).sum();
    }

    /** Takes rank 0's position, after every rank's earlier uses and before its later ones. Collective. */
    void set(long position) {
        ranks.barrier();
        if (ranks.rank() == 0) {
            fetchAnd(Reduction.REPLACE, position);
        }
        ranks.barrier();
    }

    /** Collective. */
    void close() {
        window.unlockAll();
        window.close();
    }

    private long fetchAnd(Reduction reduction, long value) {
        long[] previous = new long[1];
        var request = window.fetchAndOp(Span.of(new long[] {value}), Span.of(previous), PLACE, reduction);
        // An interrupt would end the request's wait, with the pointer moved all the same. It does not end this one.
        window.flush(0);
        request.await();
        return previous[0];
    }
}
