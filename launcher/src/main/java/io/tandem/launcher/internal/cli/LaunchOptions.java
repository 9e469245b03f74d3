package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.host.Binding;
import io.tandem.launcher.internal.job.JobSettings;
import io.tandem.launcher.internal.placement.Hosts;
import io.tandem.launcher.internal.placement.Mapping;
import io.tandem.launcher.internal.placement.Placement;
import io.tandem.launcher.internal.placement.ThisHost;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that starts a job. The table in docs/launcher.md is made from these. */
final class LaunchOptions {
    // In lower case, as users type them and picocli shows them.
    private enum Links {
        auto,
        shm,
        tcp
    }

    private enum Progress {
        caller,
        dedicated,
        async
    }

    private enum MapBy {
        slot,
        node
    }

    private enum BindTo {
        core,
        none
    }

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(
            names = {"-n", "-np"},
            paramLabel = "N",
            description = "The number of ranks (default: one in every slot, which on this host is one a core).")
    private @Nullable Integer ranks;

    @Option(
            names = "--transport",
            paramLabel = "auto|shm|tcp",
            description = "The links (default: auto, which is shared memory within a host and TCP between hosts).")
    private @Nullable Links transport;

    @Option(
            names = "--progress",
            paramLabel = "caller|dedicated|async",
            description = "Who moves the data (default: async).")
    private @Nullable Progress progress;

    @Option(
            names = {"-H", "--host"},
            paramLabel = "LIST",
            description = "The hosts, as in h1,h2:4,user@h3. A mention without a count is one slot.")
    private List<String> hostLists = new ArrayList<>();

    @Option(names = "--hostfile", paramLabel = "FILE", description = "Read the hosts from a file, one a line.")
    private @Nullable Path hostfile;

    @Option(
            names = "--map-by",
            paramLabel = "slot|node",
            description = "Fill one host after another (slot, the default), or go round them (node).")
    private MapBy mapBy = MapBy.slot;

    @Option(names = "--oversubscribe", description = "Allow more ranks than slots, and bound ranks to share cores.")
    private boolean oversubscribe;

    @Option(
            names = "--bind-to",
            paramLabel = "core|none",
            description = "Give each rank cores of its own (default: none, or core if --cpus-per-rank is given).")
    private @Nullable BindTo bindTo;

    @Option(names = "--cpus-per-rank", paramLabel = "N", description = "The cores for each rank (default: 1).")
    private @Nullable Integer cpusPerRank;

    @Option(names = "--report-bindings", description = "Print each rank's host and cores on standard error.")
    private boolean reportBindings;

    @Option(
            names = "--port-range",
            paramLabel = "FIRST-LAST",
            description = "Keep every listener within these ports: one for each rank of a host, and the launcher's.")
    private @Nullable String portRange;

    @Option(
            names = "--interface",
            paramLabel = "NAME|CIDR",
            description = "The network between hosts, as in eth1 or 10.0.0.0/24.")
    private @Nullable String network;

    @Option(
            names = "-x",
            paramLabel = "VAR[=VALUE]",
            description = "Set a variable for every rank, or pass on its value here. May be repeated.")
    private List<String> exports = new ArrayList<>();

    @Option(names = "--wdir", paramLabel = "DIR", description = "The ranks' working directory (default: this one).")
    private @Nullable Path directory;

    @Option(
            names = "--ssh",
            paramLabel = "COMMAND",
            description = "The shell command that reaches a host, as in \"ssh -p 2222\" (default: ssh).")
    private String ssh = "ssh";

    @Option(names = "--tag-output", description = "Begin each line of output with its rank, as in [3].")
    private boolean tagOutput;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "End the job after this long, with code 124.")
    private @Nullable Double timeoutSeconds;

    CommandSpec command() {
        return Objects.requireNonNull(command);
    }

    JobSettings settings() {
        return settings(System.getenv());
    }

    JobSettings settings(Map<String, String> environment) {
        require(
                ranks == null || (ranks >= 1 && ranks <= Placement.MAX_RANKS),
                "-n must be from 1 to " + Placement.MAX_RANKS + ", not " + ranks);
        require(cpusPerRank == null || cpusPerRank >= 1, "--cpus-per-rank must be at least 1, not " + cpusPerRank);
        require(timeoutSeconds == null || timeoutSeconds > 0, "--timeout must be above 0, not " + timeoutSeconds);
        require(hostLists.isEmpty() || hostfile == null, "give either --host or --hostfile, not both");
        require(!ssh.isBlank(), "--ssh needs a command");

        ThisHost here = ThisHost.find(environment);
        int cpus = Objects.requireNonNullElse(cpusPerRank, 1);
        return new JobSettings(
                here,
                new Placement(
                        hosts(environment, here),
                        ranks == null ? OptionalInt.empty() : OptionalInt.of(ranks),
                        mapBy == MapBy.slot ? Mapping.SLOT : Mapping.NODE,
                        oversubscribe,
                        cpus),
                new Binding(bindTo == null ? cpusPerRank != null : bindTo == BindTo.core, cpus, oversubscribe),
                reportBindings,
                variables(environment),
                directory,
                ssh,
                tagOutput,
                timeoutSeconds == null ? null : Duration.ofMillis((long) Math.ceil(timeoutSeconds * 1000)));
    }

    private Hosts hosts(Map<String, String> environment, ThisHost here) {
        if (hostfile != null) {
            return Hosts.ofFile(hostfile, here);
        }
        return hostLists.isEmpty()
                ? Hosts.ofEnvironment(environment, here)
                : Hosts.ofList(String.join(",", hostLists), here);
    }

    private Map<String, String> variables(Map<String, String> environment) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.keySet().removeIf(name -> !name.startsWith("TANDEM_") || name.equals("TANDEM_SECRET_FILE"));
        for (String export : exports) {
            String[] parts = export.split("=", 2);
            require(!parts[0].isEmpty(), "-x needs a variable's name, not '" + export + "'");
            String value = parts.length == 2 ? parts[1] : environment.get(export);
            if (value == null) {
                command().commandLine().getErr().println("tandem: -x " + export + " passes nothing on: it is not set");
            } else {
                variables.put(parts[0], value);
            }
        }
        putIfGiven(variables, "TANDEM_TRANSPORT", transport);
        putIfGiven(variables, "TANDEM_PROGRESS", progress);
        putIfGiven(variables, "TANDEM_INTERFACE", network);
        putIfGiven(variables, "TANDEM_PORT_RANGE", portRange);
        return variables;
    }

    private static void putIfGiven(Map<String, String> variables, String name, @Nullable Object value) {
        if (value != null) {
            variables.put(name, value.toString());
        }
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(command().commandLine(), otherwise);
        }
    }
}
