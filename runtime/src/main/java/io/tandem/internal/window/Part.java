package io.tandem.internal.window;

import io.tandem.ElementType;
import io.tandem.transport.internal.PeerMemory;

/**
 * One rank's part of a window, as the other ranks know it.
 *
 * @param windowId the owner's number for the window
 * @param elementBytes the unit of offsets into it
 * @param type that of its values, or {@code BYTE} if they are mixed
 * @param poolAddress where ranks of the same host can reach it, if it is in the owner's pool
 * @param fabricAddress the same for the ranks that reach it by RDMA
 */
record Part(
        int member,
        int worldRank,
        int windowId,
        long bytes,
        long elementBytes,
        ElementType type,
        long poolAddress,
        long fabricAddress) {
    long addressIn(PeerMemory memory) {
        return memory instanceof PeerMemory.Far ? fabricAddress : poolAddress;
    }
}
