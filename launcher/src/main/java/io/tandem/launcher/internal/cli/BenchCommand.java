package io.tandem.launcher.internal.cli;

import io.tandem.bench.internal.cli.BenchMain;
import io.tandem.bench.internal.cli.BenchOptions;
import io.tandem.bench.internal.cli.BenchRun;
import io.tandem.bench.internal.cli.Jobs;
import io.tandem.launcher.internal.job.JobSettings;
import io.tandem.launcher.internal.output.Streams;
import io.tandem.launcher.internal.placement.Placement;
import io.tandem.launcher.internal.program.Program.Origin;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Measure latency, bandwidth, collectives and overlap on this host or a cluster.",
        customSynopsis = "tandem bench NAME [OPTION...]")
final class BenchCommand implements Callable<Integer> {
    @Mixin
    private BenchOptions bench = new BenchOptions();

    @Mixin
    private LaunchMixin launch = new LaunchMixin();

    @Override
    public Integer call() {
        BenchRun run = bench.toRun(launch.command());
        boolean terminal = Streams.standard().errIsTerminal();
        Jobs jobs = new Launches(launch.settings(), launch.options().choice(LaunchOption.PROGRESS), terminal);
        return run.run(jobs, System.out, System.err, terminal);
    }

    private record Launches(JobSettings settings, Optional<String> chosenPolicy, boolean terminal) implements Jobs {
        @Override
        public int run(
                String argument, @Nullable Integer ranks, @Nullable String policy, OutputStream out, OutputStream err) {
            Streams streams = new Streams(out, false, err, terminal);
            return BuiltIn.run(
                    vary(ranks, policy),
                    BenchMain.class.getName(),
                    List.of(),
                    List.of(argument),
                    Origin.BUILT_IN,
                    streams);
        }

        @Override
        public boolean leavesRanksOpen() {
            return settings.placement().ranks().isEmpty()
                    && settings.placement().hosts().takesAnyCount();
        }

        private JobSettings vary(@Nullable Integer ranks, @Nullable String policy) {
            Map<String, String> variables = new HashMap<>(settings.variables());
            if (policy != null) {
                variables.put("TANDEM_PROGRESS", policy);
            }
            Placement given = settings.placement();
            OptionalInt count = ranks == null ? given.ranks() : OptionalInt.of(ranks);
            return new JobSettings(
                    settings.here(),
                    new Placement(given.hosts(), count, given.mapping(), given.oversubscribe(), given.cpusPerRank()),
                    settings.binding(),
                    settings.reportBindings(),
                    variables,
                    settings.directory(),
                    settings.ssh(),
                    settings.tagOutput(),
                    settings.timeout(),
                    settings.profile(),
                    settings.trace());
        }
    }
}
