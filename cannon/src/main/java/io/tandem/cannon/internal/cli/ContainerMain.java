package io.tandem.cannon.internal.cli;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** One rank of Cannon that no launcher has started, and that therefore reads the user's options itself. */
public final class ContainerMain {
    private ContainerMain() {}

    public static void main(String[] arguments) {
        CannonOptions options = new CannonOptions();
        CommandLine line = new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true);
        try {
            line.parseArgs(arguments);
            CannonMain.main(options.toArguments(line.getCommandSpec()).toArray(String[]::new));
        } catch (ParameterException e) {
            System.err.println("tandem cannon: " + e.getMessage());
            System.exit(CommandLine.ExitCode.USAGE);
        }
    }
}
