package io.tandem.launcher.internal.cli;

import io.tandem.cannon.internal.cli.CannonOptions;
import io.tandem.launcher.internal.output.Streams;
import io.tandem.launcher.internal.program.Program.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Unmatched;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        description = "Multiply two matrices, or a tensor and a matrix, by Cannon's algorithm.",
        customSynopsis = "tandem cannon [OPTION...] (--size N | A B -o C)",
        footer = "%nJVM options such as -Xmx2g, -Dname=value and -XX:+Flag go to every rank.")
final class CannonCommand implements Callable<Integer> {
    @Mixin
    private CannonOptions cannon = new CannonOptions();

    @Mixin
    private LaunchMixin launch = new LaunchMixin();

    @Unmatched
    private List<String> others = new ArrayList<>();

    @Override
    public Integer call() {
        List<String> jvmOptions = jvmOptions();

        List<String> arguments = cannon.toArguments(launch.command());
        Origin origin = cannon.namesFiles() ? Origin.BUILT_IN_WITH_FILES : Origin.BUILT_IN;
        return BuiltIn.run(
                launch.settings(),
                "io.tandem.cannon.internal.cli.CannonMain",
                jvmOptions,
                arguments,
                origin,
                Streams.standard());
    }

    /** Returns the words that picocli does not know, if {@code tandem run} would give them all to the JVM. */
    private List<String> jvmOptions() {
        List<String> unknown =
                others.stream().filter(word -> !RunLine.isForJvm(word)).toList();
        if (!unknown.isEmpty()) {
            throw new UnmatchedArgumentException(launch.command().commandLine(), unknown);
        }
        return others;
    }
}
