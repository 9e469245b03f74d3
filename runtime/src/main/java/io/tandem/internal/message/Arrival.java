package io.tandem.internal.message;

import io.tandem.transport.internal.Bytes;

/** A message that came before its receive: either all of it, or the envelope of an offer. Reused once received. */
public final class Arrival {
    static final int NO_OFFER = -1;

    /** Room for an eager message's data. */
    final Bytes storage;

    final MatchQueue.Place<Arrival> place = new MatchQueue.Place<>(this);

    public int source;
    public int tag;
    public long signature;
    public long bytes;
    int offerId = NO_OFFER;

    Arrival(int capacity) {
        storage = capacity == 0 ? Bytes.NONE : Bytes.of(new byte[capacity]);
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
        return bytes + " bytes from " + Channel.describe(context.group().rankOf(source), tag) + " on " + context;
    }
}
