package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.TandemException;
import java.util.Set;

/**
 * One exchange on every link during {@code open}. A program's first call then finds the engine's classes loaded and
 * every link used once, where it would otherwise take several times as long as its second.
 */
final class Greeting {
    private static final int BYTES_FOR_ALL_BLOCKS = 512 * 1024;
    private static final int LARGEST_BLOCK_BYTES = 64 * 1024;

    private Greeting() {}

    /** Closes the communicator. */
    static void exchange(Communicator ranks, Set<Integer> linked, boolean hasAll) {
        int count = hasAll ? ranks.size() : linked.size();
        int bytes = Math.min(LARGEST_BLOCK_BYTES, BYTES_FOR_ALL_BLOCKS / ranks.size()) * count;
        Blocks send = Blocks.even(Span.of(new byte[bytes]), count);
        Blocks receive = Blocks.even(Span.of(new byte[bytes]), count);
        try (ranks) {
            if (hasAll) {
                ranks.alltoallv(send, receive);
            } else {
                int[] peers = linked.stream().mapToInt(Integer::intValue).toArray();
                ranks.neighborAlltoall(peers, send, peers, receive);
            }
        } catch (TandemException e) {
            // A quicker rank may have failed since its open returned. This one's first call will say so.
            if (e.reason() != TandemException.Reason.JOB_FAILED && e.reason() != TandemException.Reason.PEER_FAILED) {
                throw e;
            }
        }
    }
}
