package io.tandem.internal.insight;

import io.tandem.internal.message.Channel;
import java.util.List;

/**
 * Something that a thread of a rank did.
 *
 * @param timeNs on rank 0's clock
 * @param peer for a message, the other rank in the world
 * @param address for a message, its mailbox and tag: the n-th sent to one is the n-th matched there
 */
public record TraceEvent(
        Type type, String name, long threadId, long timeNs, long durationNs, int peer, long address, long bytes) {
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

    public int tag() {
        return Channel.tagOf(address);
    }

    public static byte[] encode(List<TraceEvent> events) {
        return Wire.encode(events, (event, out) -> {
            out.writeUTF(event.type.name());
            Wire.writeText(event.name, out);
            out.writeLong(event.threadId);
            out.writeLong(event.timeNs);
            out.writeLong(event.durationNs);
            out.writeInt(event.peer);
            out.writeLong(event.address);
            out.writeLong(event.bytes);
        });
    }

    public static List<TraceEvent> decode(byte[] bytes) {
        return Wire.decode(
                bytes,
                in -> new TraceEvent(
                        Type.valueOf(in.readUTF()),
                        in.readUTF().intern(),
                        in.readLong(),
                        in.readLong(),
                        in.readLong(),
                        in.readInt(),
                        in.readLong(),
                        in.readLong()));
    }
}
