package io.tandem.launcher.internal.cli;

import java.util.List;
import java.util.Optional;

/**
 * The options of commands that start a job. Parsing, help, completion and the table in docs/launcher.md all come from
 * here. They are not picocli annotations, because reading those would slow the start of {@code tandem run}.
 */
enum LaunchOption {
    RANKS("-n -np", "N", "The number of ranks (default: one in every slot, which on this host is one a core)."),
    TRANSPORT(
            "--transport",
            "auto|shm|tcp|ucx",
            "The links (default: auto, which is shared memory within a host and TCP or RDMA between hosts)."),
    PROGRESS("--progress", "caller|dedicated|async", "Who moves the data (default: async)."),
    HOST("-H --host", "LIST", "The hosts, as in h1,h2:4,user@h3. A mention without a count is one slot."),
    HOSTFILE("--hostfile", "FILE", "Read the hosts from a file, one a line."),
    MAP_BY("--map-by", "slot|node", "Fill one host after another (slot, the default), or go round them (node)."),
    OVERSUBSCRIBE("--oversubscribe", "", "Allow more ranks than slots, and bound ranks to share cores."),
    BIND_TO(
            "--bind-to",
            "core|none",
            "Give each rank cores of its own (default: core with --cpus-per-rank or one rank for each core, else"
                    + " none)."),
    CPUS_PER_RANK("--cpus-per-rank", "N", "The cores for each rank (default: 1)."),
    REPORT_BINDINGS("--report-bindings", "", "Print each rank's host and cores on standard error."),
    PORT_RANGE(
            "--port-range",
            "FIRST-LAST",
            "Keep every listener within these ports: one for each rank of a host, and the launcher's."),
    INTERFACE("--interface", "NAME|CIDR", "The network between hosts, as in eth1 or 10.0.0.0/24."),
    TRUSTED_NETWORK("--trusted-network", "", "Do not encrypt the traffic between hosts."),
    EXPORT("-x", "VAR[=VALUE]", "Set a variable for every rank, or pass on its value here. May be repeated."),
    DIRECTORY("--wdir", "DIR", "The ranks' working directory (default: this one)."),
    SSH("--ssh", "COMMAND", "The shell command that reaches a host, as in \"ssh -p 2222\" (default: ssh)."),
    TAG_OUTPUT("--tag-output", "", "Begin each line of output with its rank, as in [3]."),
    TIMEOUT("--timeout", "SECONDS", "After this long, print what the ranks are doing and end the job with code 124."),
    GRACE(
            "--grace",
            "SECONDS",
            "The time for shutdown hooks after a signal or a failure, before ranks are killed (default: 10)."),
    SURVIVE("--survive", "", "Go on when a rank dies, and exit with 0 if all the others do."),
    PROFILE("--profile", "", "When the job ends, print where its communication spent time."),
    TRACE("--trace", "FILE", "Write a trace of the job, which Perfetto opens."),
    DEBUG("--debug", "RANK[:PORT]", "Have this rank wait for a debugger, on its host's loopback (default port: 5005)."),
    DIALECT(
            "--dialect",
            "openmpi|mpj",
            "Whose package mpi the program uses: Open MPI's or MPJ Express's (default: what its calls show)."),
    CLASS_PATH(
            "-cp -classpath --class-path",
            "PATH",
            "The program's class path (default: CLASSPATH, or the current folder). Tandem's is added."),
    MODULE_PATH("-p --module-path", "PATH", "The program's module path. Tandem's modules are added."),
    JAR("-jar", "FILE", "Run the main class of this jar."),
    MODULE("-m --module", "MODULE[/CLASS]", "Run this class of a module, or its main class.");

    private final String names;
    final String valueLabel;
    final String description;

    LaunchOption(String names, String valueLabel, String description) {
        this.names = names;
        this.valueLabel = valueLabel;
        this.description = description;
    }

    static Optional<LaunchOption> named(String name) {
        for (LaunchOption option : values()) {
            if (option.names().contains(name)) {
                return Optional.of(option);
            }
        }
        return Optional.empty();
    }

    List<String> names() {
        return List.of(names.split(" "));
    }

    List<String> choices() {
        return this == INTERFACE ? List.of() : List.of(valueLabel.split("\\|"));
    }

    boolean takesValue() {
        return !valueLabel.isEmpty();
    }

    boolean mayRepeat() {
        return this == HOST || this == EXPORT;
    }

    boolean isForRunAlone() {
        return describesProgram() || this == SURVIVE;
    }

    /** Returns whether each program of a job may have its own. */
    boolean isForOneProgram() {
        return this == RANKS || describesProgram();
    }

    /** Returns whether all that follows its value belongs to the program. */
    boolean namesProgram() {
        return this == JAR || this == MODULE;
    }

    private boolean describesProgram() {
        return this == DIALECT || this == CLASS_PATH || this == MODULE_PATH || namesProgram();
    }

    @Override
    public String toString() {
        return names().getFirst();
    }
}
