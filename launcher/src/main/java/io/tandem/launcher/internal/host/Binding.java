package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.platform.Cores;
import java.util.ArrayList;
import java.util.List;

/**
 * How a host's cores go to its ranks.
 *
 * @param mayShare whether bound ranks may wrap round onto cores that others have
 */
public record Binding(When when, int cpusPerRank, boolean mayShare) {
    /** When ranks are bound to their cores. */
    public enum When {
        NEVER,
        /** Only on a host that has exactly one rank for each core. */
        IF_FULL,
        ALWAYS
    }

    /** Returns the cores of each of a host's ranks. */
    List<List<Integer>> divide(List<Integer> allowed, int ranks) {
        if (cpusPerRank > allowed.size() || (!mayShare && (long) ranks * cpusPerRank > allowed.size())) {
            throw new LaunchException("cannot bind " + ranks + " rank(s) to " + cpusPerRank + " core(s) each: only "
                    + Cores.format(allowed) + " may be used. Lower -n or --cpus-per-rank"
                    + (cpusPerRank > allowed.size() ? "" : ", add --oversubscribe") + ", or use --bind-to none");
        }
        List<List<Integer>> shares = new ArrayList<>();
        for (int rank = 0; rank < ranks; rank++) {
            int first = rank % (allowed.size() / cpusPerRank) * cpusPerRank;
            shares.add(allowed.subList(first, first + cpusPerRank));
        }
        return shares;
    }
}
