package io.tandem.launcher.internal.host;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;

/** A host of one job. The methods come in the order of their use; each blocks, and may throw a LaunchException. */
public interface Host {
    int SIGKILL = 9;
    int SIGTERM = 15;

    int cores();

    /** Returns the address, among the launcher's, at which this host reaches the coordinator's port. */
    InetAddress routeTo(List<InetAddress> launcher, int port);

    /** Makes sure that this host has the class path's files, and returns where they are on it. */
    List<String> provide(List<Path> classPath);

    /** Starts the ranks, and returns when they have ended and all their output has been delivered. */
    void run(Order order, RankEvents events);

    /** Sends a signal to the ranks, and starts no more of them. Any thread may call it at any time. */
    void signal(int number);

    /**
     * Ends whatever runs here within the grace, and returns when its output has been delivered. Any thread may call it
     * at any time.
     */
    void stop();
}
