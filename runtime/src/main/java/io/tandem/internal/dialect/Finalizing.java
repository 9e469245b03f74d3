package io.tandem.internal.dialect;

import io.tandem.Session;
import io.tandem.TandemException;

/** The wait in {@code MPI.Finalize}. */
public final class Finalizing {
    private Finalizing() {}

    /** Closing fails whatever peers still await from this rank, so none leaves before all are done, or one has had to. */
    public static void awaitOthers(Session session) {
        try {
            session.world().barrier();
        } catch (TandemException e) {
            switch (e.reason()) {
                case PEER_CLOSED, CLOSED, PEER_FAILED, REVOKED -> {}
                default -> throw e;
            }
        }
    }
}
