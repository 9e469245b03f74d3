package io.tandem.internal.drive;

/** Something to be done by whichever thread owns the machine. */
@FunctionalInterface
public interface Command {
    void execute();
}
