package io.tandem.bench.internal.measure;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.bench.internal.Sizes;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Every rank sends a block to every rank. */
enum AllToAll implements Operation {
    /** By {@code alltoall}. */
    EVEN,
    /** By {@code alltoallv}, with blocks of a half, one and one and a half times the size in turn. */
    UNEVEN,
    /** By {@code ialltoallv} and its wait, with equal blocks. */
    STARTED;

    @Override
    public long usualMaxBytes() {
        return Sizes.MIB;
    }

    @Override
    public long bufferBytes(long bytes, int ranks) {
        return (this == UNEVEN ? bytes + bytes / 2 : bytes) * ranks;
    }

    @Override
    public Workload at(long bytes, Communicator ranks, Span out, Span in) {
        // The same from either end, so one list of counts serves both directions.
        long[] counts = new long[ranks.size()];
        Arrays.setAll(counts, peer -> this == UNEVEN ? bytes + ((ranks.rank() + peer) % 3 - 1) * (bytes / 2) : bytes);
        Span send = out.slice(0, LongStream.of(counts).sum());
        Span receive = in.slice(0, send.count());
        return new Call(this, ranks, send, receive, Blocks.of(send, counts), Blocks.of(receive, counts));
    }

    private record Call(AllToAll kind, Communicator ranks, Span out, Span in, Blocks outBlocks, Blocks inBlocks)
            implements Collective {
        @Override
        public void prepare(long round) {
            for (int peer = 0; peer < ranks.size(); peer++) {
                Payload.of(round, ranks.rank(), peer).writeTo(outBlocks.get(peer));
            }
        }

        @Override
        public void run() {
            // Not a switch, whose helper class would be loaded during the first call.
            if (kind == EVEN) {
                ranks.alltoall(out, in);
            } else if (kind == UNEVEN) {
                ranks.alltoallv(outBlocks, inBlocks);
            } else {
                ranks.ialltoallv(outBlocks, inBlocks).await();
            }
        }

        @Override
        public void verify(long round) {
            for (int peer = 0; peer < ranks.size(); peer++) {
                Payload.of(round, peer, ranks.rank()).verify(inBlocks.get(peer));
            }
        }
    }
}
