package io.tandem.internal.news;

import io.tandem.Spawn;
import io.tandem.internal.codec.Packet;
import java.net.ProtocolException;
import java.util.List;
import java.util.Objects;

/**
 * A rank's wish that the launcher start another job.
 *
 * @param port where that job finds its parents
 */
public record SpawnOrder(String port, boolean survives, List<Spawn> programs) {
    public static final String NO_LAUNCHER = "only a job that tandem run has started can start more ranks";

    /** Gives a spawned job the port. */
    public static final String PARENT = "TANDEM_PARENT";

    /** Tells ranks that the launcher could start others elsewhere. */
    public static final String OTHER_HOSTS = "TANDEM_OTHER_HOSTS";

    public static SpawnOrder read(Packet packet) throws ProtocolException {
        return new SpawnOrder(packet.nextText(), packet.nextBoolean(), packet.nextAll(SpawnOrder::readProgram));
    }

    private static Spawn readProgram(Packet packet) throws ProtocolException {
        int ranks = packet.nextInt();
        String host = packet.nextText();
        try {
            return new Spawn(ranks, packet.nextTexts(), host.isEmpty() ? null : host);
        } catch (IllegalArgumentException e) {
            throw packet.unexpected();
        }
    }

    public void writeTo(Packet packet) {
        packet.put(port).put(survives).put(programs.size());
        for (Spawn program : programs) {
            packet.put(program.ranks())
                    .put(Objects.requireNonNullElse(program.host(), ""))
                    .put(program.command());
        }
    }
}
