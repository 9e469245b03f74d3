package io.tandem.internal.job.environment;

import java.time.Duration;
import java.util.Map;

/** The time that a rank's shutdown hooks have once its job is told to end, and the signal that told it. */
public final class Grace {
    public static final String VARIABLE = "TANDEM_GRACE";

    private static final Duration DEFAULT = Duration.ofSeconds(10);

    private Grace() {}

    /**
     * Reads the variable.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    public static Duration of(Map<String, String> environment) {
        String text = new Variables(environment).get(VARIABLE);
        if (text == null) {
            return DEFAULT;
        }
        if (!text.matches("[0-9]{1,6}|[0-9]{0,6}\\.[0-9]+")) {
            throw Variables.malformed(VARIABLE, text, "a number of seconds under a million, such as 30 or 0.5");
        }
        return Duration.ofMillis(Math.round(Double.parseDouble(text) * 1000));
    }

    /**
     * Returns the number of the signal that is ending this JVM, or 0. A handler of our own would replace the program's,
     * so this goes by the name of the thread in which the JDK handles a signal and waits for the hooks.
     */
    public static int signal() {
        return Threads.exists("SIGTERM handler")
                ? 15
                : Threads.exists("SIGINT handler") ? 2 : Threads.exists("SIGHUP handler") ? 1 : 0;
    }
}
