package io.tandem.launcher.internal.cli;

import io.tandem.cannon.internal.cli.CannonOptions;
import io.tandem.launcher.internal.program.Program.Origin;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Multiply two matrices, or a tensor and a matrix, by Cannon's algorithm.",
        customSynopsis = "tandem cannon [OPTION...] (--size N | A B -o C)")
final class CannonCommand implements Callable<Integer> {
    @Mixin
    private CannonOptions cannon = new CannonOptions();

    @Mixin
    private LaunchMixin launch = new LaunchMixin();

    @Override
    public Integer call() {
        cannon.validate(launch.command());
        List<String> arguments = cannon.toArguments();
        Origin origin = arguments.contains("--output") ? Origin.BUILT_IN_WITH_FILES : Origin.BUILT_IN;
        return BuiltIn.run(launch.settings(), "io.tandem.cannon.internal.cli.CannonMain", arguments, origin);
    }
}
