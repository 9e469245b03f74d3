package mpi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message under way, which may take several of Tandem's requests. */
interface Transfer {
    /** Returns a request that has yet to end, or null if {@link #finish} will not wait. */
    io.tandem.@Nullable Request pending();

    /** Waits, and hands over what has arrived. To be called once, unless it was interrupted. */
    Status finish();

    default void cancel() {}

    static io.tandem.@Nullable Request firstPending(List<io.tandem.Request> requests) {
        for (io.tandem.Request request : requests) {
            if (!request.isDone()) {
                return request;
            }
        }
        return null;
    }

    /** One that needs no wait. */
    record Done(Status finish) implements Transfer {
        @Override
        public io.tandem.@Nullable Request pending() {
            return null;
        }
    }
}
