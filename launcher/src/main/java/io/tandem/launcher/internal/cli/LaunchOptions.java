package io.tandem.launcher.internal.cli;

import static io.tandem.launcher.internal.cli.LaunchOption.BIND_TO;
import static io.tandem.launcher.internal.cli.LaunchOption.CPUS_PER_RANK;
import static io.tandem.launcher.internal.cli.LaunchOption.DIRECTORY;
import static io.tandem.launcher.internal.cli.LaunchOption.EXPORT;
import static io.tandem.launcher.internal.cli.LaunchOption.GRACE;
import static io.tandem.launcher.internal.cli.LaunchOption.HOST;
import static io.tandem.launcher.internal.cli.LaunchOption.HOSTFILE;
import static io.tandem.launcher.internal.cli.LaunchOption.INTERFACE;
import static io.tandem.launcher.internal.cli.LaunchOption.MAP_BY;
import static io.tandem.launcher.internal.cli.LaunchOption.OVERSUBSCRIBE;
import static io.tandem.launcher.internal.cli.LaunchOption.PORT_RANGE;
import static io.tandem.launcher.internal.cli.LaunchOption.PROFILE;
import static io.tandem.launcher.internal.cli.LaunchOption.PROGRESS;
import static io.tandem.launcher.internal.cli.LaunchOption.RANKS;
import static io.tandem.launcher.internal.cli.LaunchOption.REPORT_BINDINGS;
import static io.tandem.launcher.internal.cli.LaunchOption.SSH;
import static io.tandem.launcher.internal.cli.LaunchOption.TAG_OUTPUT;
import static io.tandem.launcher.internal.cli.LaunchOption.TIMEOUT;
import static io.tandem.launcher.internal.cli.LaunchOption.TRACE;
import static io.tandem.launcher.internal.cli.LaunchOption.TRANSPORT;
import static io.tandem.launcher.internal.cli.LaunchOption.TRUSTED_NETWORK;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.host.Binding;
import io.tandem.launcher.internal.host.Debuggee;
import io.tandem.launcher.internal.job.JobSettings;
import io.tandem.launcher.internal.placement.Hosts;
import io.tandem.launcher.internal.placement.Mapping;
import io.tandem.launcher.internal.placement.Placement;
import io.tandem.launcher.internal.placement.ThisHost;
import io.tandem.launcher.internal.program.Dialect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The launch options that the user gave, and what they mean. A bad one is a {@link UsageException}. */
final class LaunchOptions {
    /** A year: the other ranks wait for as long as somebody steps through the program. */
    private static final String SECONDS_FOR_A_DEBUGGER = "31536000";

    private final Map<LaunchOption, List<String>> given = new EnumMap<>(LaunchOption.class);

    void add(LaunchOption option, String value) {
        require(option.mayRepeat() || !has(option), option + " is given twice");
        require(!value.isBlank() || option == LaunchOption.CLASS_PATH, option + " needs a value");
        given.computeIfAbsent(option, _ -> new ArrayList<>()).add(value);
    }

    /** Returns the options that picocli has found for a command. */
    static LaunchOptions of(CommandSpec command) {
        LaunchOptions options = new LaunchOptions();
        for (OptionSpec given : command.options()) {
            LaunchOption.named(given.longestName())
                    .ifPresent(option -> given.stringValues().forEach(value -> options.add(option, value)));
        }
        return options;
    }

    /** Returns the same options for another number of ranks. */
    LaunchOptions withRanks(int ranks) {
        LaunchOptions other = new LaunchOptions();
        other.given.putAll(given);
        other.given.put(RANKS, List.of(String.valueOf(ranks)));
        return other;
    }

    boolean has(LaunchOption option) {
        return given.containsKey(option);
    }

    Optional<String> text(LaunchOption option) {
        return all(option).stream().findFirst();
    }

    /** Returns the value of an option whose label lists its values. */
    Optional<String> choice(LaunchOption option) {
        Optional<String> choice = text(option).map(value -> value.toLowerCase(Locale.ROOT));
        choice.ifPresent(value -> require(
                option.choices().contains(value),
                option + " must be " + String.join(" or ", option.choices()) + ", not '" + value + "'"));
        return choice;
    }

    Optional<Dialect> dialect() {
        return choice(LaunchOption.DIALECT).map(Dialect::named);
    }

    JobSettings settings(Map<String, String> environment) {
        int cpus = count(CPUS_PER_RANK).orElse(1);
        Mapping mapping = choice(MAP_BY).orElse("slot").equals("slot") ? Mapping.SLOT : Mapping.NODE;
        Binding binding = new Binding(whenToBind(), cpus, has(OVERSUBSCRIBE));
        ThisHost here = ThisHost.find(environment, has(SSH));
        return new JobSettings(
                here,
                new Placement(hosts(environment, here), count(RANKS), mapping, has(OVERSUBSCRIBE), cpus),
                binding,
                has(REPORT_BINDINGS),
                variables(environment),
                text(DIRECTORY).map(Path::of).orElse(null),
                text(SSH).orElse("ssh"),
                has(TAG_OUTPUT),
                text(TIMEOUT).map(LaunchOptions::timeout).orElse(null),
                has(PROFILE),
                text(TRACE).map(Path::of).orElse(null));
    }

    private Binding.When whenToBind() {
        return choice(BIND_TO)
                .map(target -> target.equals("core") ? Binding.When.ALWAYS : Binding.When.NEVER)
                .orElse(has(CPUS_PER_RANK) ? Binding.When.ALWAYS : Binding.When.IF_FULL);
    }

    private Hosts hosts(Map<String, String> environment, ThisHost here) {
        require(!has(HOST) || !has(HOSTFILE), "give either -H or --hostfile, not both");
        if (has(HOSTFILE)) {
            return Hosts.ofFile(Path.of(all(HOSTFILE).getFirst()), here);
        }
        return has(HOST) ? Hosts.ofList(String.join(",", all(HOST)), here) : Hosts.ofEnvironment(environment, here);
    }

    private Map<String, String> variables(Map<String, String> environment) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.keySet().removeIf(name -> !name.startsWith("TANDEM_") || name.equals("TANDEM_SECRET_FILE"));
        for (String export : all(EXPORT)) {
            String[] parts = export.split("=", 2);
            require(!parts[0].isEmpty(), "-x needs a variable's name, not '" + export + "'");
            String value = parts.length == 2 ? parts[1] : environment.get(export);
            if (value == null) {
                System.err.println("tandem: -x " + export + " passes nothing on: it is not set");
            } else {
                variables.put(parts[0], value);
            }
        }
        choice(TRANSPORT).ifPresent(value -> variables.put("TANDEM_TRANSPORT", value));
        choice(PROGRESS).ifPresent(value -> variables.put("TANDEM_PROGRESS", value));
        text(INTERFACE).ifPresent(value -> variables.put("TANDEM_INTERFACE", value));
        text(PORT_RANGE).ifPresent(value -> variables.put("TANDEM_PORT_RANGE", value));
        text(TRUSTED_NETWORK).ifPresent(_ -> variables.put("TANDEM_TRUSTED_NETWORK", "1"));
        text(LaunchOption.SURVIVE).ifPresent(_ -> variables.put("TANDEM_SURVIVE", "1"));
        text(GRACE).ifPresent(value -> variables.put(Supervisor.GRACE, value));
        variables.remove(Debuggee.VARIABLE);
        text(LaunchOption.DEBUG).ifPresent(value -> {
            require(
                    Debuggee.parse(value).isPresent(),
                    "--debug needs RANK or RANK:PORT, with a port up to 65535, not '" + value + "'");
            variables.put(Debuggee.VARIABLE, value);
            variables.put("TANDEM_JOIN_TIMEOUT", SECONDS_FOR_A_DEBUGGER);
        });
        try {
            Supervisor.graceOf(variables);
        } catch (IllegalArgumentException e) {
            String refusal = String.valueOf(e.getMessage());
            throw new UsageException(has(GRACE) ? refusal.replace(Supervisor.GRACE, GRACE.toString()) : refusal);
        }
        // Always set, since local ranks inherit the environment, and would record for nobody.
        variables.put("TANDEM_PROFILE", String.valueOf(has(PROFILE)));
        variables.put("TANDEM_TRACE", String.valueOf(has(TRACE)));
        return variables;
    }

    OptionalInt count(LaunchOption option) {
        if (!has(option)) {
            return OptionalInt.empty();
        }
        // Some versions of wc put spaces before the count in -n "$(wc -l <hosts)".
        String digits = all(option).getFirst().strip();
        int count = digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : 0;
        require(
                count >= 1 && count <= Placement.MAX_RANKS,
                option + " must be from 1 to " + Placement.MAX_RANKS + ", not '" + digits + "'");
        return OptionalInt.of(count);
    }

    private static Duration timeout(String text) {
        double seconds = text.matches("[0-9]*\\.?[0-9]+") ? Double.parseDouble(text) : 0;
        require(seconds > 0, "--timeout must be a number of seconds above 0, not '" + text + "'");
        return Duration.ofMillis((long) Math.ceil(seconds * 1000));
    }

    private List<String> all(LaunchOption option) {
        return given.getOrDefault(option, List.of());
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new UsageException(otherwise);
        }
    }
}
