package io.tandem.launcher.internal.job;

import java.util.Map;

/** Puts a process's end in words. Java, like a shell, reports death by a signal as 128 plus its number. */
final class ExitCodes {
    private static final int SIGNAL_BASE = 128;

    private static final Map<Integer, String> SIGNALS = Map.of(
            1, "SIGHUP",
            2, "SIGINT",
            6, "SIGABRT, as when a JVM crashes",
            9, "SIGKILL, which a host also sends when it runs out of memory",
            11, "SIGSEGV",
            15, "SIGTERM");

    private ExitCodes() {}

    /** The shell sees only the low byte of a code, and would take 256 for success. */
    static int ofFailedJob(int code) {
        return (code & 0xff) == 0 ? 1 : code;
    }

    static int ofSignal(int number) {
        return SIGNAL_BASE + number;
    }

    static boolean isSignal(int exitCode) {
        return SIGNALS.containsKey(exitCode - SIGNAL_BASE);
    }

    static String describe(int exitCode) {
        int signal = exitCode - SIGNAL_BASE;
        return isSignal(exitCode)
                ? "was killed by signal " + signal + " (" + SIGNALS.get(signal) + ")"
                : "exited with code " + exitCode;
    }
}
