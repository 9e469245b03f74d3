package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.TandemException;

/**
 * One exchange with every peer during {@code open}. A program's first call then finds the engine's classes loaded and
 * every link used once, where it would otherwise take several times as long as its second.
 */
final class Greeting {
    private static final int BYTES_FOR_ALL_BLOCKS = 512 * 1024;
    private static final int LARGEST_BLOCK_BYTES = 64 * 1024;

    private Greeting() {}

    /** Closes the communicator. */
    static void exchange(Communicator ranks) {
        int bytes = Math.min(LARGEST_BLOCK_BYTES, BYTES_FOR_ALL_BLOCKS / ranks.size()) * ranks.size();
        try (ranks) {
            ranks.alltoallv(
                    Blocks.even(Span.of(new byte[bytes]), ranks.size()),
                    Blocks.even(Span.of(new byte[bytes]), ranks.size()));
        } catch (TandemException e) {
            // A quicker rank may have failed since its open returned. This one's first call will say so.
            if (e.reason() != TandemException.Reason.JOB_FAILED) {
                throw e;
            }
        }
    }
}
