package io.tandem.launcher.internal.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where a job's output goes. One stream may serve as both. */
public record Streams(OutputStream out, boolean outIsTerminal, OutputStream err, boolean errIsTerminal) {
    /** Returns the launcher's own streams. Java cannot tell which is a terminal, so {@code bin/tandem} says. */
    public static Streams standard() {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        return new Streams(
                out,
                isOutTerminal(),
                areOneFile() ? out : new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("tandem.stderr.terminal"));
    }

    /** A batch file cannot tell either. A console shows at least that input and output are both terminals. */
    private static boolean isOutTerminal() {
        return "ask".equals(System.getProperty("tandem.stdout.terminal"))
                ? Optional.ofNullable(System.console())
                        .filter(java.io.Console::isTerminal)
                        .isPresent()
                : Boolean.getBoolean("tandem.stdout.terminal");
    }

    /** After {@code 2>&1}, long lines written through two streams could cut into each other. */
    private static boolean areOneFile() {
        try {
            return Files.isSameFile(Path.of("/dev/stdout"), Path.of("/dev/stderr"));
        } catch (IOException e) {
            return false;
        }
    }
}
