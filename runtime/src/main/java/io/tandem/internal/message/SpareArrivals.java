package io.tandem.internal.message;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Arrivals kept for reuse, by the power of two that their storage holds, so that an early message makes no garbage. */
final class SpareArrivals {
    private static final long KEPT_BYTES = 8 * 1024 * 1024;

    private final List<ArrayDeque<Arrival>> bySizeClass = new ArrayList<>();
    private long keptBytes;

    Arrival take(int bytes) {
        int sizeClass = sizeClassOf(bytes);
        while (bySizeClass.size() <= sizeClass) {
            bySizeClass.add(new ArrayDeque<>());
        }
        Arrival spare = bySizeClass.get(sizeClass).poll();
        if (spare == null) {
            return new Arrival(sizeClass == 0 ? 0 : 1 << sizeClass);
        }
        keptBytes -= costOf(spare);
        return spare;
    }

    void giveBack(Arrival arrival) {
        if (keptBytes + costOf(arrival) <= KEPT_BYTES) {
            keptBytes += costOf(arrival);
            bySizeClass.get(sizeClassOf((int) arrival.storage.byteSize())).push(arrival);
        }
    }

    private static int sizeClassOf(int bytes) {
        return bytes == 0 ? 0 : Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(bytes, Long.BYTES) - 1);
    }

    private static long costOf(Arrival arrival) {
        return EagerProtocol.ENVELOPE_COST + arrival.storage.byteSize();
    }
}
