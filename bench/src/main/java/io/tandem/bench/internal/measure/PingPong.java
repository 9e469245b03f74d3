package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.bench.internal.Sizes;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;

/** A message from rank 0 to rank 1 and one back. Half of that is the time one way. */
final class PingPong implements Operation {
    private static final int TAG = 0;

    @Override
    public long usualMaxBytes() {
        return 4 * Sizes.MIB;
    }

    @Override
    public Workload at(long bytes, Communicator pair, Span out, Span in) {
        return new RoundTrip(pair, pair.rank(), 1 - pair.rank(), out.slice(0, bytes), in.slice(0, bytes));
    }

    @Override
    public void report(Row row, Samples samples, long bytes, int ranks) {
        row.with(Column.MEDIAN_US, samples.medianNs() / 2e3).with(Column.P99_US, samples.p99Ns() / 2e3);
    }

    private record RoundTrip(Communicator pair, int rank, int peer, Span out, Span in) implements Workload {
        @Override
        public void prepare(long round) {
            Payload.of(round, rank, peer).writeTo(out);
        }

        @Override
        public void run() {
            if (rank == 0) {
                pair.send(out, peer, TAG);
                pair.recv(in, peer, TAG);
            } else {
                pair.recv(in, peer, TAG);
                pair.send(out, peer, TAG);
            }
        }

        @Override
        public boolean isTimedHere() {
            return rank == 0;
        }

        @Override
        public void verify(long round) {
            Payload.of(round, peer, rank).verify(in);
        }
    }
}
