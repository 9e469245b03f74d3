package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.bench.internal.Sizes;

/** A broadcast from rank 0. */
final class Broadcast implements Operation {
    private static final int ROOT = 0;

    @Override
    public long usualMaxBytes() {
        return 4 * Sizes.MIB;
    }

    @Override
    public Workload at(long bytes, Communicator ranks, Span out, Span in) {
        return new Call(ranks, (ranks.rank() == ROOT ? out : in).slice(0, bytes));
    }

    private record Call(Communicator ranks, Span data) implements Collective {
        @Override
        public void prepare(long round) {
            if (ranks.rank() == ROOT) {
                Payload.of(round, ROOT, ROOT).writeTo(data);
            }
        }

        @Override
        public void run() {
            ranks.broadcast(data, ROOT);
        }

        @Override
        public void verify(long round) {
            Payload.of(round, ROOT, ROOT).verify(data);
        }
    }
}
