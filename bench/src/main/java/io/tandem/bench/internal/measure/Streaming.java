package io.tandem.bench.internal.measure;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.bench.internal.Sizes;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;

/**
 * Each rank of the first half starts a burst of sends to its partner in the second, which answers once it has them all.
 * Of an odd number of ranks, the last sits out.
 */
enum Streaming implements Operation {
    BANDWIDTH,
    MESSAGE_RATE;

    private static final int DATA = 0;
    private static final int ANSWER = 1;

    /** Each message in flight lands in memory of its own, so that all can be verified. */
    private static final long BURST_BYTES = 16 * Sizes.MIB;

    private static int messages(long bytes) {
        return Math.clamp(BURST_BYTES / bytes, 2, 64);
    }

    @Override
    public long usualMaxBytes() {
        return this == BANDWIDTH ? 4 * Sizes.MIB : 64 * Sizes.KIB;
    }

    @Override
    public long bufferBytes(long bytes, int ranks) {
        return messages(bytes) * bytes;
    }

    @Override
    public Workload at(long bytes, Communicator ranks, Span out, Span in) {
        return new Burst(
                ranks, out.slice(0, bytes), Blocks.even(in.slice(0, messages(bytes) * bytes), messages(bytes)));
    }

    @Override
    public void report(Row row, Samples samples, long bytes, int ranks) {
        int pairs = ranks / 2;
        double sent = (double) messages(bytes) * pairs;
        if (this == BANDWIDTH) {
            row.with(Column.MEDIAN_MB_PER_S, sent * bytes * 1e3 / samples.medianNs())
                    .with(Column.P99_MB_PER_S, sent * bytes * 1e3 / samples.p99Ns());
        } else {
            row.with(Column.MEDIAN_MESSAGES_PER_S, sent * 1e9 / samples.medianNs())
                    .with(Column.P99_MESSAGES_PER_S, sent * 1e9 / samples.p99Ns());
        }
    }

    private static final class Burst implements Workload {
        private final Communicator ranks;
        private final Span out;
        private final Blocks slots;
        private final Request[] requests;
        private final boolean sends;
        private final boolean receives;
        private final int partner;

        Burst(Communicator ranks, Span out, Blocks slots) {
            this.ranks = ranks;
            this.out = out;
            this.slots = slots;
            requests = new Request[slots.size()];
            int pairs = ranks.size() / 2;
            sends = ranks.rank() < pairs;
            receives = !sends && ranks.rank() < 2 * pairs;
            partner = ranks.rank() + (sends ? pairs : -pairs);
        }

        @Override
        public void prepare(long round) {
            Payload.of(round, ranks.rank(), partner).writeTo(out);
        }

        @Override
        public void run() {
            if (sends) {
                for (int i = 0; i < requests.length; i++) {
                    requests[i] = ranks.isend(out, partner, DATA);
                }
                Request.awaitAll(requests);
                ranks.recv(Span.EMPTY, partner, ANSWER);
            } else if (receives) {
                for (int i = 0; i < requests.length; i++) {
                    requests[i] = ranks.irecv(slots.get(i), partner, DATA);
                }
                Request.awaitAll(requests);
                ranks.send(Span.EMPTY, partner, ANSWER);
            }
        }

        @Override
        public boolean isTimedHere() {
            return sends;
        }

        @Override
        public void verify(long round) {
            for (int i = 0; receives && i < slots.size(); i++) {
                Payload.of(round, partner, ranks.rank()).verify(slots.get(i));
            }
        }
    }
}
