package io.tandem.internal.session;

import io.tandem.internal.drive.Patience;
import io.tandem.internal.job.environment.Slurm;
import io.tandem.internal.job.environment.Variables;

/**
 * Whether a rank's threads have cores to themselves, which decides how they wait.
 *
 * @param oneEach whether every rank of the host has a core
 * @param oneToSpare whether a progress thread has one besides
 */
record Cores(boolean oneEach, boolean oneToSpare) {
    /** The launcher and Slurm know better than a rank, which sees only the cores that it is bound to. */
    static Cores of(Settings settings, int ranksOnHost) {
        return of(settings, ranksOnHost, Runtime.getRuntime().availableProcessors());
    }

    static Cores of(Settings settings, int ranksOnHost, int ownCores) {
        String oversubscribed = settings.valueOf("TANDEM_OVERSUBSCRIBED");
        int cores = oversubscribed.isEmpty()
                ? Math.max(ownCores, Slurm.coresOfTasks(new Variables(settings.variables()), ranksOnHost))
                : ownCores;
        boolean oneEach = oversubscribed.isEmpty() ? ranksOnHost <= cores : !oversubscribed.equals("true");
        boolean pinnedApart = !settings.valueOf("TANDEM_PROGRESS_CORE").isEmpty();
        return new Cores(oneEach, oneEach && (pinnedApart || (ownCores > 1 && 2 * ranksOnHost <= cores)));
    }

    Patience ofCaller(boolean callersDrive, boolean severalHosts) {
        if (!oneEach && severalHosts) {
            return Patience.SHARED_CORE_AND_NETWORK;
        }
        return (callersDrive ? oneEach : oneToSpare) ? Patience.OWN_CORE : Patience.SHARED_CORE;
    }

    Patience ofProgressThread() {
        return oneToSpare ? Patience.OWN_CORE : Patience.NONE;
    }
}
