package io.tandem.internal.insight;

import io.tandem.internal.engine.Needs;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Set;

/**
 * What a rank is doing, for a hang report.
 *
 * @param bytesMoved grows while the rank's links carry anything
 * @param activity what the thread that opened the session does, or empty if it can only wait for the waiting threads
 * @param unreceived a summary of the messages that have arrived and match nothing, or empty
 */
public record RankState(
        long bytesMoved, String activity, List<Wait> waits, List<Collective> collectives, String unreceived) {
    /** The question to which a rank answers with its {@link #encode}d state. */
    public static final String QUESTION = "state";

    /** A thread that is blocked in Tandem. */
    public record Wait(String thread, String operation, String place, Needs needs) {}

    /**
     * A collective that is pending.
     *
     * @param identity the same on every rank for the calls that must meet
     * @param name says which call of which communicator it is
     * @param arguments what the ranks must agree on
     */
    public record Collective(String identity, String name, String arguments) {}

    /** Returns whether the rank has moved nothing, and waits for the same, since an earlier look. */
    public boolean standsStillSince(RankState earlier) {
        return bytesMoved == earlier.bytesMoved && waits.equals(earlier.waits);
    }

    public String encode() {
        return Base64.getEncoder().encodeToString(Wire.encode(List.of(this), RankState::write));
    }

    public static RankState decode(String answer) {
        return Wire.decode(Base64.getDecoder().decode(answer), RankState::read).getFirst();
    }

    private void write(DataOutputStream stream) throws IOException {
        stream.writeLong(bytesMoved);
        Wire.writeText(activity, stream);
        Wire.writeAll(waits, stream, (wait, out) -> {
            Wire.writeText(wait.thread(), out);
            Wire.writeText(wait.operation(), out);
            Wire.writeText(wait.place(), out);
            Wire.writeAll(wait.needs().worldRanks(), out, (rank, to) -> to.writeInt(rank));
            out.writeBoolean(wait.needs().anyOne());
        });
        Wire.writeAll(collectives, stream, (collective, out) -> {
            Wire.writeText(collective.identity(), out);
            Wire.writeText(collective.name(), out);
            Wire.writeText(collective.arguments(), out);
        });
        Wire.writeText(unreceived, stream);
    }

    private static RankState read(DataInputStream stream) throws IOException {
        return new RankState(
                stream.readLong(),
                stream.readUTF(),
                Wire.readAll(stream, in -> new Wait(in.readUTF(), in.readUTF(), in.readUTF(), readNeeds(in))),
                Wire.readAll(stream, in -> new Collective(in.readUTF(), in.readUTF(), in.readUTF())),
                stream.readUTF());
    }

    private static Needs readNeeds(DataInputStream in) throws IOException {
        return new Needs(Set.copyOf(Wire.readAll(in, DataInputStream::readInt)), in.readBoolean());
    }
}
