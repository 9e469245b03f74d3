package io.tandem.launcher.internal.cli;

import io.tandem.Tandem;
import io.tandem.launcher.internal.LaunchException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command as picocli knows it. */
@Command(
        name = "tandem",
        description = "Runs Java programs as the ranks of a message-passing job, on this host or on many.",
        mixinStandardHelpOptions = true,
        versionProvider = TandemCommand.Version.class,
        sortOptions = false,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT)
final class TandemCommand {
    private TandemCommand() {}

    /** Returns the command with the subcommand of this name alone, as each takes time to build, or else with all. */
    static CommandLine commandLine(String wanted) {
        Map<String, Supplier<Object>> subcommands = new LinkedHashMap<>();
        subcommands.put("run", RunHelp::new);
        subcommands.put("cannon", CannonCommand::new);
        subcommands.put("bench", BenchCommand::new);
        subcommands.put("classpath", ClasspathCommand::new);
        subcommands.put("completion", CompletionCommand::new);
        subcommands.put("help", CommandLine.HelpCommand::new);

        CommandLine tandem = new CommandLine(new TandemCommand());
        boolean needsAll = !subcommands.containsKey(wanted) || wanted.equals("completion") || wanted.equals("help");
        subcommands.forEach((name, subcommand) -> {
            if (needsAll || name.equals(wanted)) {
                tandem.addSubcommand(name, subcommand.get());
            }
        });
        return LaunchMixin.withUsualSyntax(tandem)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(TandemCommand::refuse)
                .setExecutionExceptionHandler(TandemCommand::fail);
    }

    private static int refuse(ParameterException refusal, String[] arguments) {
        List<String> similar =
                refusal instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
        String hint = similar.isEmpty() ? "" : "; did you mean " + String.join(" or ", similar) + "?";
        return Main.refuse(
                refusal.getMessage() + hint,
                refusal.getCommandLine().getCommandSpec().qualifiedName());
    }

    private static int fail(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        return switch (failure) {
            case UsageException e ->
                Main.refuse(e.getMessage(), command.getCommandSpec().qualifiedName());
            case LaunchException e -> Main.fail(e);
            default -> throw failure;
        };
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"tandem " + Tandem.version()};
        }
    }
}
