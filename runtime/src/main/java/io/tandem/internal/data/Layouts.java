package io.tandem.internal.data;

import io.tandem.Layout;

/** Layouts as lists of runs, for memory that no span describes, such as another rank's window. */
public final class Layouts {
    private Layouts() {}

    /**
     * Reports the runs of {@code count} elements in packed order, with adjacent ones merged. Memory offsets are relative to
     * the first element's origin, and may be negative.
     */
    public static void forEachRun(Layout layout, long count, RunConsumer consumer) {
        TypeMap all = TypeMap.of(layout).repeat(count);
        Merger merger = new Merger(consumer);
        all.shape().forEachRun(all.start(), 0, merger);
        merger.flush();
    }

    private static final class Merger implements RunConsumer {
        private final RunConsumer consumer;
        private long memoryStart;
        private long packedStart;
        private long pendingBytes;

        Merger(RunConsumer consumer) {
            this.consumer = consumer;
        }

        @Override
        public void accept(long memoryOffset, long packedOffset, long length) {
            if (memoryOffset != memoryStart + pendingBytes) {
                flush();
                memoryStart = memoryOffset;
                packedStart = packedOffset;
            }
            pendingBytes += length;
        }

        void flush() {
            if (pendingBytes > 0) {
                consumer.accept(memoryStart, packedStart, pendingBytes);
                pendingBytes = 0;
            }
        }
    }

    /** Returns whether some byte is more than once in so many elements. */
    public static boolean namesAByteTwice(Layout layout, long count) {
        TypeMap map = TypeMap.of(layout);
        return Repetition.of(map.shape(), count, map.extent()).namesAByteTwice();
    }
}
