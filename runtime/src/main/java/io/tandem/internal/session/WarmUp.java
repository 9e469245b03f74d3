package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import java.nio.ByteBuffer;

/**
 * Exchanges a few messages during {@code open}, so that a program's first call does not pay for loading classes,
 * interpreting them and growing the sockets' buffers.
 */
final class WarmUp {
    private static final int MESSAGES = Integer.getInteger("t.warm", 600);
    private static final int BLOCK_BYTES = Integer.getInteger("t.warmbytes", 32 * 1024);
    private static final int BYTES_FOR_ALL_BLOCKS = 1024 * 1024;

    private WarmUp() {}

    static void run(Communicator ranks) {
        int peers = ranks.size();
        int blockBytes = Math.min(BLOCK_BYTES, BYTES_FOR_ALL_BLOCKS / peers);
        Span out = Span.of(ByteBuffer.allocateDirect(peers * blockBytes));
        Span in = Span.of(ByteBuffer.allocateDirect(peers * blockBytes));
        for (int round = 0; round < Math.ceilDiv(MESSAGES, peers); round++) {
            long bytes = (long) peers * Math.max(0, blockBytes - round);
            ranks.ialltoallv(Blocks.even(out.slice(0, bytes), peers), Blocks.even(in.slice(0, bytes), peers))
                    .await();
        }
        ranks.allreduce(Span.of(new double[1]), Reduction.MAX);
        ranks.barrier();
    }
}
