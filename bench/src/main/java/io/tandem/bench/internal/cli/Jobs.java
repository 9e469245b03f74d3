package io.tandem.bench.internal.cli;

import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the benchmarks need of the launcher. */
public interface Jobs {
    /**
     * Runs {@link BenchMain} as one job, and returns its exit code. A failure has then been explained on {@code err}.
     *
     * @param ranks replaces the number of ranks in the launch options
     * @param policy replaces their progress policy
     */
    int run(String argument, @Nullable Integer ranks, @Nullable String policy, OutputStream out, OutputStream err);

    /** Returns whether the user has named neither hosts nor a number of ranks. */
    boolean leavesRanksOpen();

    /** Returns the progress policy that the user has named, if any. */
    Optional<String> chosenPolicy();
}
