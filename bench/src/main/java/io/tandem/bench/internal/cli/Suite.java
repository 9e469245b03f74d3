package io.tandem.bench.internal.cli;

import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.result.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the jobs that make up a benchmark. Each starts new JVMs, so none inherits another's compiled code or memory. */
final class Suite {
    private static final List<String> POLICIES = List.of("caller", "dedicated", "async");
    private static final int USUAL_MOST_RANKS = 8;

    /** A job has failed, and has said why. */
    static final class JobFailed extends Exception {
        private static final long serialVersionUID = 1;

        final int exitCode;

        JobFailed(int exitCode) {
            this.exitCode = exitCode;
        }
    }

    private final Jobs jobs;
    private final Terminal terminal;

    Suite(Jobs jobs, Terminal terminal) {
        this.jobs = jobs;
        this.terminal = terminal;
    }

    Result run(Settings settings) throws JobFailed {
        return switch (settings.benchmark()) {
            case OVERLAP -> underEachPolicy(settings);
            case FIRST_CALL -> onEachRankCount(settings);
            default -> runJob(settings, null, null);
        };
    }

    /** The first job fits the step to the link, and the others do the same work. */
    private Result underEachPolicy(Settings settings) throws JobFailed {
        List<Result> results = new ArrayList<>();
        Settings next = settings;
        for (String policy : jobs.chosenPolicy().map(List::of).orElse(POLICIES)) {
            Result result = runJob(next, null, policy);
            results.add(result);
            next = settings.withStep(
                    result.setup().get("bytes").getAsLong(),
                    result.setup().get("columns").getAsLong());
        }
        return Result.join(results, "progress");
    }

    /** The largest job goes first, since only a launch tells how many slots the hosts have. */
    private Result onEachRankCount(Settings settings) throws JobFailed {
        Result largest = runJob(settings, jobs.leavesRanksOpen() ? USUAL_MOST_RANKS : null, null);
        List<Result> results = new ArrayList<>();
        for (int ranks = 2; ranks < largest.setup().get("ranks").getAsInt(); ranks *= 2) {
            results.add(runJob(settings, ranks, null));
        }
        results.add(largest);
        return Result.join(results, "ranks");
    }

    private Result runJob(Settings settings, @Nullable Integer ranks, @Nullable String policy) throws JobFailed {
        JobOutput output = new JobOutput(terminal, settings.benchmark().toString());
        terminal.showStatus(settings.benchmark() + ": starting a job");
        int exitCode = jobs.run(BenchMain.argumentFor(settings), ranks, policy, output, terminal);
        terminal.clearStatus();
        if (exitCode != 0) {
            throw new JobFailed(exitCode);
        }
        return output.result().orElseThrow();
    }
}
