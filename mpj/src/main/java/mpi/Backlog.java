package mpi;

import java.util.ArrayDeque;
import java.util.Deque;

/** The sends that nobody waits for: buffered ones, and those that MPJ Express would have sent without asking. */
final class Backlog {
    /** MPJ Express's limit. Programs count on it when all ranks send before they receive. */
    private static final int EAGER_BYTES = 128 << 10;

    /** Beyond this, a sender that outruns its receivers waits for them. */
    private static final long MOST_BYTES = 64 << 20;

    private static final int BOOKKEEPING_BYTES = 512;
    private static final int DETACHED = -1;
    private static final Deque<Sending> UNDER_WAY = new ArrayDeque<>();
    private static volatile int attachedBytes = DETACHED;
    private static volatile long heldBytes;

    private Backlog() {}

    static void attach(int bytes) {
        attachedBytes = bytes;
    }

    static void detach() {
        attachedBytes = DETACHED;
    }

    /** As in MPJ Express, only primitives count against the attached buffer, and each message on its own. */
    static void requireBufferFor(Slice data) {
        int capacity = attachedBytes;
        if (capacity == DETACHED) {
            throw new IllegalStateException("a buffered send needs MPI.Buffer_attach first");
        }
        if (!data.holdsObjects() && data.bytes() > capacity) {
            throw new IllegalStateException(data.bytes() + " bytes do not fit the attached buffer of " + capacity);
        }
    }

    static boolean admits(long bytes) {
        if (heldBytes > MOST_BYTES) {
            dropFinished();
        }
        return bytes <= EAGER_BYTES && heldBytes <= MOST_BYTES;
    }

    static void add(Sending sending) {
        if (sending.pending() == null) {
            sending.finish();
        } else {
            hold(sending);
        }
    }

    private static synchronized void hold(Sending sending) {
        UNDER_WAY.add(sending);
        heldBytes += BOOKKEEPING_BYTES + sending.bytes();
        dropFinished();
    }

    /** One that is still pending goes to the back, so that a slow receiver does not keep the others' copies alive. */
    private static synchronized void dropFinished() {
        while (!UNDER_WAY.isEmpty()) {
            Sending oldest = UNDER_WAY.removeFirst();
            if (oldest.pending() != null) {
                UNDER_WAY.add(oldest);
                return;
            }
            heldBytes -= BOOKKEEPING_BYTES + oldest.bytes();
            oldest.release();
        }
    }
}
