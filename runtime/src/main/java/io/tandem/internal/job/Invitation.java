package io.tandem.internal.job;

import java.util.Map;

/** Tells a JVM that was started as a rank from one that was started by itself. */
public final class Invitation {
    private Invitation() {}

    /** Returns whether the launcher or a scheduler has given this JVM a place in a job. */
    public static boolean isIn(Map<String, String> environment) {
        Variables variables = new Variables(environment);
        return (JoinSettings.isLaunched(variables) || Place.from(variables).size() > 1)
                && !Offspring.isThisJvm(variables);
    }
}
