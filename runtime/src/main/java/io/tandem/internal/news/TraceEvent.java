package io.tandem.internal.news;

import io.tandem.internal.codec.Packet;
import java.util.List;

/**
 * Something that a thread of a rank did.
 *
 * @param timeNs on rank 0's clock
 * @param peer for a message, the other rank in the world
 * @param address for a message, its mailbox and tag: the n-th sent to one is the n-th matched there
 */
public record TraceEvent(
        Type type,
        String name,
        long threadId,
        long timeNs,
        long durationNs,
        int peer,
        long address,
        int tag,
        long bytes) {
    /** The topic under which a rank tells its {@link #encode}d events. */
    public static final String TOPIC = "trace";

    /** What an event stands for. */
    public enum Type {
        /** Gives a thread's name. */
        THREAD,
        CALL,
        WAIT,
        SENT,
        MATCHED,
        /** The rank's share of the trace is full from here on. */
        FULL
    }

    public static byte[] encode(List<TraceEvent> events) {
        return Packet.encodeAll(events, (event, out) -> {
            out.put(event.type);
            out.put(event.name);
            out.put(event.threadId);
            out.put(event.timeNs);
            out.put(event.durationNs);
            out.put(event.peer);
            out.put(event.address);
            out.put(event.tag);
            out.put(event.bytes);
        });
    }

    public static List<TraceEvent> decode(byte[] bytes) {
        return Packet.decodeAll(
                bytes,
                in -> new TraceEvent(
                        in.nextOf(Type.values()),
                        in.nextText().intern(),
                        in.nextLong(),
                        in.nextLong(),
                        in.nextLong(),
                        in.nextInt(),
                        in.nextLong(),
                        in.nextInt(),
                        in.nextLong()));
    }
}
