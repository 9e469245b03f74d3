package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.job.JobSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Adds the launch options to a picocli command. */
@Command
final class LaunchMixin {
    private @Nullable CommandSpec command;

    @Spec(Spec.Target.MIXEE)
    void addOptions(CommandSpec mixee) {
        command = mixee;
        for (LaunchOption option : LaunchOption.values()) {
            if (!option.isForRunAlone()) {
                mixee.addOption(describe(option));
            }
        }
    }

    CommandSpec command() {
        return Objects.requireNonNull(command);
    }

    LaunchOptions options() {
        return LaunchOptions.of(command());
    }

    JobSettings settings() {
        return options().settings(System.getenv());
    }

    /** Has a word mean just what it says: {@code @x} is no file of options, and {@code -np} is not two of them. */
    static CommandLine withUsualSyntax(CommandLine command) {
        return command.setExpandAtFiles(false).setPosixClusteredShortOptionsAllowed(false);
    }

    static OptionSpec describe(LaunchOption option) {
        OptionSpec.Builder spec =
                OptionSpec.builder(option.names().toArray(String[]::new)).description(option.description);
        if (!option.takesValue()) {
            return spec.type(boolean.class).arity("0").build();
        }
        spec.paramLabel(option.valueLabel).arity("1");
        if (option.choices().size() > 1) {
            spec.completionCandidates(option.choices());
        }
        boolean isFile = List.of("FILE", "DIR").contains(option.valueLabel);
        return spec.type(option.mayRepeat() ? String[].class : isFile ? Path.class : String.class)
                .build();
    }
}
