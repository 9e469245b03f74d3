package io.tandem.simulation;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;

import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException.Reason;
import java.util.Arrays;

/** One receive or probe: what it asked for, and what came of it. */
final class Receipt {
    static final int ONLY_LOOKS = -1;

    private static final int GUARD_BYTES = 8;

    final int source;
    final int tag;
    final int capacity;

    Request request;
    Status status = Status.EMPTY;
    Reason failure;

    /** Whether a later receive took a message that this one would have had first, had it still been waiting. */
    boolean passedOver;

    /** What the buffer held when the receive ended, with the bytes behind it. */
    byte[] content;

    private final byte[] buffer;

    Receipt(int source, int tag, int capacity) {
        this.source = source;
        this.tag = tag;
        this.capacity = capacity;
        this.buffer = new byte[capacity + GUARD_BYTES];
    }

    Span span() {
        return Span.of(buffer, 0, capacity);
    }

    boolean accepts(int messageSource, int messageTag) {
        return (source == ANY_SOURCE || source == messageSource) && (tag == ANY_TAG || tag == messageTag);
    }

    boolean accepts(Letter letter) {
        return accepts(letter.source, letter.tag);
    }

    boolean isMatched() {
        return status.source() >= 0;
    }

    /** Takes the buffer back, and clears it so that a later write shows. */
    void end() {
        content = buffer.clone();
        Arrays.fill(buffer, (byte) 0);
    }

    boolean wasWrittenAfterItsEnd() {
        return content != null && !Arrays.equals(buffer, new byte[buffer.length]);
    }

    @Override
    public String toString() {
        return (capacity == ONLY_LOOKS ? "the probe" : "the receive of " + capacity + " bytes") + " for source "
                + source + " and tag " + tag + ", which ended with " + status
                + (failure == null ? "" : " and " + failure) + ",";
    }
}
