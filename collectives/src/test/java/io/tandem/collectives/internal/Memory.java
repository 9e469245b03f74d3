package io.tandem.collectives.internal;

/**
 * One simulated rank's buffers. A {@code long} stands for an element of any size, so that huge messages cost nothing.
 *
 * @param send the blocks of {@code SEND}; none where the call has no such buffer
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Memory(long elementBytes, long[][] send, long[][] receive, long[] scratch) {
    long[] read(Region region) {
        int start = elements(region.offset());
        long[] values = new long[elements(region.length())];
        if (values.length == 0) {
            return values;
        }
        System.arraycopy(block(region), start, values, 0, values.length);
        return values;
    }

    void write(Region region, long[] values) {
        if (region.buffer() == Region.Buffer.SEND || values.length != elements(region.length())) {
            throw new AssertionError(values.length + " elements written to " + region);
        }
        if (values.length > 0) {
            System.arraycopy(values, 0, block(region), elements(region.offset()), values.length);
        }
    }

    private long[] block(Region region) {
        return switch (region.buffer()) {
            case SEND -> send[region.block()];
            case RECEIVE -> receive[region.block()];
            case SCRATCH -> scratch;
        };
    }

    private int elements(long bytes) {
        if (bytes % elementBytes != 0) {
            throw new AssertionError(bytes + " bytes split an element of " + elementBytes);
        }
        return Math.toIntExact(bytes / elementBytes);
    }
}
