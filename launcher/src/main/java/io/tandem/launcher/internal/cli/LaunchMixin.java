package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.job.JobSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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
        LaunchOptions options = new LaunchOptions();
        for (OptionSpec given : command().options()) {
            LaunchOption.named(given.longestName())
                    .ifPresent(option -> given.stringValues().forEach(value -> options.add(option, value)));
        }
        return options;
    }

    JobSettings settings() {
        return options().settings(System.getenv());
    }

    static OptionSpec describe(LaunchOption option) {
        OptionSpec.Builder spec =
                OptionSpec.builder(option.names().toArray(String[]::new)).description(option.description);
        if (!option.takesValue()) {
            return spec.type(boolean.class).build();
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
