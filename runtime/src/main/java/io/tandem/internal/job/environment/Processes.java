package io.tandem.internal.job.environment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The processes above this JVM, and commands that it runs to learn where it is. */
public final class Processes {
    private static final Pattern SHELL = Pattern.compile("(.*/)?(a|ba|c|da|fi|k|mk|tc|z)?sh");

    private Processes() {}

    /** Returns what a command prints, or nothing if it is missing or too slow. */
    public static String outputOf(List<String> command, long limitMs) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
            var _ = process.onExit()
                    .orTimeout(limitMs, TimeUnit.MILLISECONDS)
                    .exceptionally(_ -> process.destroyForcibly());
            process.getOutputStream().close();
            try (var output = process.getInputStream()) {
                return new String(output.readAllBytes(), ISO_8859_1);
            }
        } catch (IOException missingOrKilled) {
            return "";
        }
    }

    /** Returns this JVM's parent, its parent, and so on. */
    static Stream<ProcessHandle> ancestors() {
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        above -> above.flatMap(ProcessHandle::parent))
                .map(Optional::orElseThrow);
    }

    /** Returns whether a process is a shell that was given neither a script nor a command. */
    static boolean isInteractiveShell(ProcessHandle process) {
        ProcessHandle.Info info = process.info();
        return info.command().filter(SHELL.asMatchPredicate()).isPresent()
                && info.arguments().stream().flatMap(Stream::of).allMatch(word -> word.startsWith("-"));
    }

    /** Unlike its command, a process's name on Linux can be read by another user. */
    static boolean isNamed(ProcessHandle process, String name) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/comm"), ISO_8859_1)
                    .strip()
                    .equals(name);
        } catch (IOException gone) {
            return false;
        }
    }
}
