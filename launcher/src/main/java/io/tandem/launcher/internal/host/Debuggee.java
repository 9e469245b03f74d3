package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.LaunchException;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rank that waits for a debugger. Whoever reaches its port controls its JVM, so that is on loopback alone. */
public record Debuggee(int rank, int port) {
    /** Carries the choice to the hosts, among the ranks' variables. */
    public static final String VARIABLE = "TANDEM_DEBUGGEE";

    private static final int USUAL_PORT = 5005;
    private static final int MAX_PORT = 65_535;
    private static final Pattern FORM = Pattern.compile("([0-9]{1,9})(?::([0-9]{1,5}))?");

    /** Reads {@code RANK[:PORT]}, where port 0 is any that is free. Returns nothing if the text is malformed. */
    public static Optional<Debuggee> parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = parts.group(2) == null ? USUAL_PORT : Integer.parseInt(parts.group(2));
        return port > MAX_PORT ? Optional.empty() : Optional.of(new Debuggee(Integer.parseInt(parts.group(1)), port));
    }

    public static Optional<Debuggee> in(Map<String, String> variables) {
        return Optional.ofNullable(variables.get(VARIABLE)).flatMap(Debuggee::parse);
    }

    public void requireAmong(int size) {
        if (rank >= size) {
            throw new LaunchException("--debug names rank " + rank + ", but the job's last rank is " + (size - 1));
        }
    }

    /** Says how to attach, given the way to a port of the host's loopback. */
    public String advice(String host, UnaryOperator<String> commandForPort) {
        return "rank " + rank + " on " + host + " will wait for a debugger, as in: "
                + commandForPort.apply(port == 0 ? "PORT" : String.valueOf(port));
    }

    /** Returns the command that attaches from the rank's own host. */
    public static String attach(String port) {
        return "jdb -attach 127.0.0.1:" + port;
    }

    String jvmOption() {
        return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:" + port;
    }
}
