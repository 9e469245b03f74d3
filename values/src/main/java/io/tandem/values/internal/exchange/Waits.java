package io.tandem.values.internal.exchange;

import io.tandem.Request;
import io.tandem.Status;
import io.tandem.TandemException;
import java.util.List;

/** Waits that outlast an interrupt, since giving up in the middle of a value would strand its other end. */
final class Waits {
    private Waits() {}

    static Status finish(Request request) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return request.await();
                } catch (TandemException e) {
                    if (e.reason() != TandemException.Reason.INTERRUPTED) {
                        throw e;
                    }
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Waits until the request has ended, well or not. */
    static void outlast(Request request) {
        try {
            finish(request);
        } catch (TandemException e) {
            throwIfPending(request, e);
        }
    }

    /** The failure of a request that has ended is left for whoever looks at it next. */
    static void throwIfPending(Request request, TandemException thrown) {
        if (!request.isDone()) {
            throw thrown;
        }
    }

    /** Throws the first failure only when all are done, and so have let go of their arrays. */
    static void finish(List<Request> requests) {
        TandemException first = null;
        for (Request request : requests) {
            try {
                finish(request);
            } catch (TandemException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
