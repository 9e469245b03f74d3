package io.tandem.launcher.internal.output;

/** One of a process's two output streams. */
public enum Channel {
    STDOUT,
    STDERR
}
