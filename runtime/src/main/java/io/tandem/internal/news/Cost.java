package io.tandem.internal.news;

import io.tandem.internal.codec.Packet;
import java.util.Collection;
import java.util.List;

/**
 * Where the time of one kind of operation went. The three times add up to the time that callers spent in it.
 *
 * @param bytes sent and received
 * @param hiddenBytes those of them that moved while no thread was inside a call
 * @param lateNs blocked while nothing could move, because a peer had not made its call
 * @param movingNs inside a call while the operation's data moved
 * @param overheadNs the rest: starting it, testing it and waking from the wait
 */
public record Cost(String kind, long calls, long bytes, long hiddenBytes, long lateNs, long movingNs, long overheadNs) {
    /** The topic under which a rank tells its {@link #encode}d costs. */
    public static final String TOPIC = "profile";

    public long totalNs() {
        return lateNs + movingNs + overheadNs;
    }

    public Cost plus(Cost other) {
        return new Cost(
                kind,
                calls + other.calls,
                bytes + other.bytes,
                hiddenBytes + other.hiddenBytes,
                lateNs + other.lateNs,
                movingNs + other.movingNs,
                overheadNs + other.overheadNs);
    }

    public static byte[] encode(Collection<Cost> costs) {
        return Packet.encodeAll(costs, (cost, out) -> {
            out.put(cost.kind);
            for (long figure :
                    new long[] {cost.calls, cost.bytes, cost.hiddenBytes, cost.lateNs, cost.movingNs, cost.overheadNs
                    }) {
                out.put(figure);
            }
        });
    }

    public static List<Cost> decode(byte[] bytes) {
        return Packet.decodeAll(
                bytes,
                in -> new Cost(
                        in.nextText(),
                        in.nextLong(),
                        in.nextLong(),
                        in.nextLong(),
                        in.nextLong(),
                        in.nextLong(),
                        in.nextLong()));
    }
}
