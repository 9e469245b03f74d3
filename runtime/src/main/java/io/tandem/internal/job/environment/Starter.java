package io.tandem.internal.job.environment;

import java.util.Optional;

/** The process that has started this host's ranks, and whose descendants all belong to their job. */
public final class Starter {
    /** The process id of the launcher or its agent. */
    public static final String VARIABLE = "TANDEM_STARTER";

    private Starter() {}

    /**
     * Returns the launcher, its agent or the daemon of the Slurm step. Other ranks have none: what they share may be a
     * login shell or init, below which all of the user's programs run. So may the parent of a rank whose launcher has died.
     */
    public static Optional<ProcessHandle> ofThisJvm() {
        Variables variables = new Variables(System.getenv());
        String pid = variables.get(VARIABLE);
        if (pid != null) {
            return Processes.ancestors()
                    .filter(above -> above.pid() == Variables.wholeNumber(pid))
                    .findFirst();
        }
        return Slurm.isInStep(variables)
                ? Processes.ancestors().filter(Slurm::isStepDaemon).findFirst()
                : Optional.empty();
    }
}
