package io.tandem.internal.job;

import io.tandem.Spawn;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A rank's wish that the launcher start another job.
 *
 * @param port where that job finds its parents
 */
public record SpawnOrder(String port, boolean survives, List<Spawn> programs) {
    /** Gives a spawned job the port. */
    public static final String PARENT = "TANDEM_PARENT";

    /** Tells ranks that the launcher could start others elsewhere. */
    public static final String OTHER_HOSTS = "TANDEM_OTHER_HOSTS";

    static SpawnOrder read(Frame frame) throws ProtocolException {
        String port = frame.nextText();
        boolean survives = frame.nextBoolean();
        List<Spawn> programs = new ArrayList<>();
        for (int left = frame.nextInt(); left > 0; left--) {
            int ranks = frame.nextInt();
            String host = frame.nextText();
            List<String> command = new ArrayList<>();
            for (int words = frame.nextInt(); words > 0; words--) {
                command.add(frame.nextText());
            }
            try {
                programs.add(new Spawn(ranks, command, host.isEmpty() ? null : host));
            } catch (IllegalArgumentException e) {
                throw frame.unexpected();
            }
        }
        return new SpawnOrder(port, survives, programs);
    }

    void writeTo(Frame frame) {
        frame.put(port).put(survives).put(programs.size());
        for (Spawn program : programs) {
            frame.put(program.ranks())
                    .put(Objects.requireNonNullElse(program.host(), ""))
                    .put(program.command().size());
            program.command().forEach(frame::put);
        }
    }
}
