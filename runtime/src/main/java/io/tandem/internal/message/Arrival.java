package io.tandem.internal.message;

import io.tandem.transport.internal.Bytes;
import java.util.ArrayList;
import java.util.List;

/** A message that came before its receive: either all of it, or the envelope of an offer. Reused once received. */
final class Arrival {
    static final int NO_OFFER = -1;

    /** Room for an eager message's data. */
    final Bytes storage;

    int source;
    int tag;
    long signature;
    long bytes;
    int offerId = NO_OFFER;

    private final List<KeyedQueues.Place<Arrival>> places = new ArrayList<>(Pattern.COUNT);

    Arrival(int capacity) {
        storage = capacity == 0 ? Bytes.NONE : Bytes.of(new byte[capacity]);
        for (int pattern = 0; pattern < Pattern.COUNT; pattern++) {
            places.add(new KeyedQueues.Place<>(this));
        }
    }

    Arrival set(int source, int tag, long signature, long bytes, int offerId) {
        this.source = source;
        this.tag = tag;
        this.signature = signature;
        this.bytes = bytes;
        this.offerId = offerId;
        return this;
    }

    String describe(Context context) {
        return bytes + " bytes from " + Pattern.describe(context.group().rankOf(source), tag) + " on " + context;
    }

    KeyedQueues.Place<Arrival> place(int pattern) {
        return places.get(pattern);
    }
}
