package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.bench.internal.Sizes;
import java.util.stream.IntStream;

/** A sum of longs, which is exact in any order. */
final class AllReduce implements Operation {
    @Override
    public long usualMaxBytes() {
        return Sizes.MIB;
    }

    @Override
    public long unitBytes() {
        return Long.BYTES;
    }

    @Override
    public Workload at(long bytes, Communicator ranks, Span out, Span in) {
        return new Sum(
                ranks,
                out.slice(0, bytes).as(ElementType.LONG),
                in.slice(0, bytes).as(ElementType.LONG));
    }

    private record Sum(Communicator ranks, Span out, Span in) implements Collective {
        @Override
        public void prepare(long round) {
            Payload.of(round, ranks.rank(), 0).writeTo(out);
        }

        @Override
        public void run() {
            ranks.allreduce(out, in, Reduction.SUM);
        }

        @Override
        public void verify(long round) {
            IntStream.range(0, ranks.size())
                    .mapToObj(rank -> Payload.of(round, rank, 0))
                    .reduce(Payload::plus)
                    .orElseThrow()
                    .verify(in);
        }
    }
}
