package io.tandem.launcher.internal.cli;

import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Describes {@code tandem run} for help and completion. A job starts sooner by {@link RunLine}, which has no annotations to read. */
@Command(
        description = "Run a Java program on every rank.",
        customSynopsis = "tandem run [OPTION...] [JVM OPTION...] (CLASS | FILE.java | -jar FILE) [ARGUMENT...] [: ...]",
        footer = {
            "",
            "JVM options, such as -Dname=value, -Xmx2g, -ea and --add-opens, go to every rank's JVM.",
            "In them, {rank} stands for the rank's number.",
            "All that follows the program's name belongs to the program, up to a lone colon.",
            "That begins the next program of the same job, as in: -n 1 Boss : -n 4 Worker",
            "Write '\\:' for a colon that is an argument."
        })
final class RunHelp {
    @Spec
    void addOptions(CommandSpec command) {
        Stream.of(LaunchOption.values()).map(LaunchMixin::describe).forEach(command::addOption);
    }
}
