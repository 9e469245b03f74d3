package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.host.StartupCache;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where {@code bin/tandem} and {@code bin/tandem.cmd} enter Java. */
public final class Main {
    private static final int BAD_USAGE = 2;

    private Main() {}

    public static void main(String[] arguments) {
        try {
            StartupCache.prepare();
            System.exit(execute(arguments));
        } catch (LaunchException e) {
            System.exit(fail(e));
        }
    }

    private static int execute(String[] arguments) {
        if (arguments.length == 0) {
            TandemCommand.commandLine("").usage(System.err);
            return BAD_USAGE;
        }
        if (!arguments[0].equals("run")) {
            return TandemCommand.commandLine(arguments[0]).execute(arguments);
        }
        try {
            List<RunLine> lines = RunLine.parseAll(List.of(arguments).subList(1, arguments.length));
            String question = lines.getLast().question();
            return question == null
                    ? RunCommand.run(lines)
                    : TandemCommand.commandLine("run").execute("run", question);
        } catch (UsageException e) {
            return refuse(e.getMessage(), "tandem run");
        }
    }

    static int refuse(@Nullable String cause, String command) {
        System.err.println("tandem: " + cause + "\nSee '" + command + " --help'.");
        return BAD_USAGE;
    }

    static int fail(LaunchException failure) {
        System.err.println("tandem: " + failure.getMessage());
        return 1;
    }
}
