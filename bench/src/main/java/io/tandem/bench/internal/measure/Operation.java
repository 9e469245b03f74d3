package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;

/** Something that a {@link Sweep} measures at many sizes. */
interface Operation {
    /** Returns the largest size, unless the user chooses. */
    long usualMaxBytes();

    /** Returns the bytes of which every size is a multiple. */
    default long unitBytes() {
        return 1;
    }

    /** Returns the size that each of a rank's two buffers must have. */
    default long bufferBytes(long bytes, int ranks) {
        return bytes;
    }

    Workload at(long bytes, Communicator ranks, Span out, Span in);

    /** Turns the times of {@link Workload#run} into figures. */
    default void report(Row row, Samples samples, long bytes, int ranks) {
        row.with(Column.MEDIAN_US, samples.medianNs() / 1e3).with(Column.P99_US, samples.p99Ns() / 1e3);
    }
}
