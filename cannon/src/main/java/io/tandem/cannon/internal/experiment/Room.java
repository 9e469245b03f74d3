package io.tandem.cannon.internal.experiment;

import io.tandem.Communicator;
import io.tandem.cannon.internal.group.HostMemory;

/** Refuses an experiment that a host's memory cannot hold. */
public final class Room {
    private Room() {}

    /** Throws on all ranks if those of any host together ask for more than it has. Collective. */
    public static void require(Communicator ranks, long ownBytes) {
        try (Communicator host = ranks.splitByHost()) {
            HostMemory.require(ranks, host, (double) ownBytes, "this size");
        }
    }
}
