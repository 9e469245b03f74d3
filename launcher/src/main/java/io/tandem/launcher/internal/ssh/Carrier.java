package io.tandem.launcher.internal.ssh;

import java.time.Duration;
import java.util.Map;

/** A command that runs a shell on another host, and carries its input and output unchanged. */
public sealed interface Carrier permits Ssh, Srun {
    /** Returns what messages call it. */
    String name();

    /** Returns the command. It must outlast the signals that reach the launcher's whole group, such as Ctrl-C's. */
    ProcessBuilder shell();

    /** Returns variables that the shell is to have, unless it has them already. */
    Map<String, String> variables();

    /** Returns how long the agent's first answer may take. */
    Duration patience();

    /** Returns whether a command that has failed with these words, before any shell ran, should be tried again. */
    boolean wasTurnedAway(String said);

    /** Asks the command to end what it has started, before it is killed. */
    void askToEnd(Process process);

    /** Returns the way out of a failure. */
    String advice(String said, boolean notFound);

    /** Returns what the user can type to attach a debugger to a port of the host's loopback. */
    String debugger(String port);
}
