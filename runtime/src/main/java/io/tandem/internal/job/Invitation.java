package io.tandem.internal.job;

import io.tandem.internal.job.environment.Place;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.link.JoinSettings;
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
