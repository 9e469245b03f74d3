package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.job.Job;
import io.tandem.launcher.internal.job.JobSettings;
import io.tandem.launcher.internal.output.Streams;
import io.tandem.launcher.internal.platform.Platform;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import java.util.ArrayList;
import java.util.List;

/** Runs Tandem's own programs, which use the vector kernel and show progress on a terminal. */
final class BuiltIn {
    private BuiltIn() {}

    /** Runs one job and returns its exit code. */
    static int run(
            JobSettings settings,
            String mainClass,
            List<String> usersOptions,
            List<String> arguments,
            Program.Origin origin,
            Streams streams) {
        Installation installation = Installation.current();
        List<String> jvmOptions = new ArrayList<>(
                List.of("--add-modules=jdk.incubator.vector", "-Dtandem.terminal=" + streams.errIsTerminal()));
        // Worth a fifth of the kernel's speed.
        jvmOptions.addAll(Platform.create().hugePageFlags());
        jvmOptions.addAll(usersOptions);
        Program program = new Program(mainClass, installation.tools(), jvmOptions, arguments, origin);
        return Job.run(settings, program, installation, streams);
    }
}
