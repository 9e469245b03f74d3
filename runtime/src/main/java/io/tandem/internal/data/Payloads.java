package io.tandem.internal.data;

import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;

/** Copies between payloads of any layouts. */
public final class Payloads {
    private static final int STAGING_BYTES = 16 * 1024;

    private Payloads() {}

    /** Copies a range of packed bytes to one that it does not overlap. Allocates only if neither payload lies packed. */
    static void copy(MemorySpan source, long sourceOffset, MemorySpan target, long targetOffset, long length) {
        MemorySegment staging = source.contiguous() == null && target.contiguous() == null
                ? MemorySegment.ofArray(new byte[(int) Math.min(length, STAGING_BYTES)])
                : MemorySegment.NULL;
        copy(source, sourceOffset, target, targetOffset, length, staging);
    }

    /** As the other {@code copy}, but never allocates: if neither payload lies packed, it goes through {@code staging}. */
    public static void copy(
            Payload source, long sourceOffset, Payload target, long targetOffset, long length, MemorySegment staging) {
        if (source instanceof MemorySpan from
                && target instanceof MemorySpan to
                && from.copyDirectly(sourceOffset, to, targetOffset, length)) {
            return;
        }
        for (long done = 0; done < length; done += staging.byteSize()) {
            long bytes = Math.min(length - done, staging.byteSize());
            source.pack(sourceOffset + done, staging, 0, bytes);
            target.unpack(targetOffset + done, staging, 0, bytes);
        }
    }
}
