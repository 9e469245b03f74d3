package io.tandem.internal.job;

import io.tandem.internal.job.environment.Endpoint;
import io.tandem.internal.job.environment.Slurm;
import io.tandem.internal.job.environment.Threads;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.transport.internal.platform.Platform;
import java.util.ArrayList;
import java.util.List;

/** Tells a rank from a JVM that a rank has started, and which has merely inherited the variables that name the rank. */
final class Offspring {
    private static final List<String> IDENTITY = List.of(
            "TANDEM_RANK", Endpoint.VARIABLE, "JOB_COMPLETION_INDEX", Slurm.RANK, "SLURM_JOB_ID", "SLURM_STEP_ID");

    private Offspring() {}

    static boolean isThisJvm(Variables variables) {
        Variables inherited = new Variables(System.getenv());
        for (String name : IDENTITY) {
            String value = variables.get(name);
            if (value != null && !value.equals(inherited.get(name))) {
                return false; // The program has chosen its place in code.
            }
        }
        return JoinSettings.isLaunched(variables) ? !Threads.exists(Job.RANK_THREAD) : hasRankAbove(variables);
    }

    /** A script or a build tool above this JVM has the same variables too, but only a rank has a lifeline. */
    private static boolean hasRankAbove(Variables variables) {
        List<String> identity = new ArrayList<>();
        for (String name : IDENTITY) {
            if (variables.has(name)) {
                identity.add(String.join("=", name, variables.values().get(name)));
            }
        }
        return Platform.current().hasAncestorWithThread(Lifeline.NAME, identity);
    }
}
