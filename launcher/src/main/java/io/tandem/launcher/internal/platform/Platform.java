package io.tandem.launcher.internal.platform;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** All that the launcher does differently on Linux. The transport has the same for a rank, but an agent lacks its jar. */
public sealed interface Platform permits Linux, Portable {
    /** Returns a new one for this system, or a portable one if {@code TANDEM_PLATFORM} asks for it. */
    static Platform create() {
        String choice = System.getenv().getOrDefault("TANDEM_PLATFORM", "");
        return switch (choice.strip().toLowerCase(Locale.ROOT)) {
            case "", "auto" -> System.getProperty("os.name").equals("Linux") ? new Linux() : new Portable();
            case "portable" -> new Portable();
            default -> throw new LaunchException("TANDEM_PLATFORM is '" + choice + "', but must be auto or portable");
        };
    }

    /** Returns the folder of the files that ranks map. */
    Path sharedFolder();

    /** Returns the host's name if it can be had without a look-up, which can take seconds. */
    Optional<String> hostName();

    /** Returns how much memory a JVM sees here, or 0 if that is not known. */
    long memoryBytes();

    /** Returns the flags that put a JVM's heap in huge pages. */
    List<String> hugePageFlags();

    /** Returns the program that binds a process to some of {@link Cores#allowed}. */
    Optional<String> taskset();

    /** Starts a rank's JVM. */
    Process start(ProcessBuilder java) throws IOException;

    /** Sends SIGHUP, SIGINT or SIGTERM to JVMs that this object has started. */
    void signal(List<ProcessHandle> ranks, int number) throws IOException;

    /** Kills the processes that are known to have this {@code NAME=value}, unless they were detached from this JVM. */
    void killMarked(String variable);

    /** Removes what {@link #start} and {@link #signal} made for JVMs that have ended. */
    void clearUp();
}
