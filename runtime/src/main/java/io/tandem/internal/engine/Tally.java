package io.tandem.internal.engine;

import io.tandem.transport.internal.Header;
import org.jspecify.annotations.Nullable;

/** The collectives that this rank has made together with a peer: their number and a digest. A goodbye carries both. */
public final class Tally {
    private long calls;
    private long digest;
    private volatile boolean spoilt;

    private boolean ignored;
    private boolean heard;
    private long peersCalls;
    private long peersDigest;

    public void add(long moreCalls, long theirDigest) {
        calls += moreCalls;
        digest += theirDigest;
    }

    /** One of the calls has failed. That error has been seen, and a difference proves nothing more. */
    public void spoil() {
        spoilt = true;
    }

    /** It does not cover all the calls. */
    void ignore() {
        ignored = true;
    }

    public boolean isSpoilt() {
        return spoilt;
    }

    void sayGoodbye(Outbox outbox) {
        outbox.signal(Frame.GOODBYE.type(), calls, digest, spoilt || ignored ? 1 : 0, null);
    }

    void hear(Header goodbye) {
        heard = goodbye.third == 0;
        peersCalls = goodbye.first;
        peersDigest = goodbye.second;
    }

    /** Says how the peer's account differs from this one, if it does. */
    @Nullable
    String difference(int peer) {
        if (!heard || spoilt || ignored || (calls == peersCalls && digest == peersDigest)) {
            return null;
        }
        return "it disagreed with rank " + peer + " on a collective: "
                + (calls == peersCalls
                        ? "they differed in a call's kind, size or root"
                        : "it made " + Math.abs(calls - peersCalls) + (calls > peersCalls ? " more" : " fewer")
                                + " than that rank");
    }
}
