package io.tandem.it.support;

import java.util.List;

/** How a command ended, and what it printed. */
public record Outcome(int exitCode, String stdout, String stderr) {
    public List<String> stdoutLines() {
        return stdout.lines().toList();
    }

    public List<String> stderrLines() {
        return stderr.lines().toList();
    }

    /** Returns this, after checking that the command exited with 0. */
    public Outcome succeeded() {
        if (exitCode != 0) {
            throw new AssertionError("The command failed: " + this);
        }
        return this;
    }
}
