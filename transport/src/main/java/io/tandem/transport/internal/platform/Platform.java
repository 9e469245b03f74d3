package io.tandem.transport.internal.platform;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.SocketOption;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** All that a rank does differently on Linux. The launcher has its own, since its agents run without this jar. */
public sealed interface Platform permits Linux, Portable {
    /** Returns this system's, or the portable one if {@code TANDEM_PLATFORM} asks for it. */
    static Platform current() {
        String choice = System.getenv().getOrDefault("TANDEM_PLATFORM", "");
        return switch (choice.strip().toLowerCase(Locale.ROOT)) {
            case "", "auto" -> System.getProperty("os.name").equals("Linux") ? new Linux() : new Portable();
            case "portable" -> new Portable();
            default ->
                throw new IllegalArgumentException("TANDEM_PLATFORM is '" + choice + "', but must be auto or portable");
        };
    }

    /** Returns the folder of the files that ranks map. */
    Path sharedFolder();

    /** Returns a text that is equal for ranks with the same {@link #sharedFolder}, or null if that cannot be told. */
    @Nullable
    String sharedFolderIdentity();

    /** Returns the host's name if it can be had without a look-up, which can take seconds. */
    @Nullable
    String hostName();

    /** Returns one of Linux's C functions, or null. */
    @Nullable
    MemorySegment function(String name);

    /**
     * Returns the cores that this process may use.
     *
     * @throws IllegalArgumentException if threads cannot be pinned here
     */
    BitSet allowedCores();

    /** Sets one of the timers of TCP's keepalive. */
    void tuneKeepAlive(SocketChannel channel, SocketOption<Integer> option, int value) throws IOException;

    /**
     * Returns whether a process above this one is known to have a thread of this name. The search ends at the first
     * process that lacks one of the variables, which are given as {@code NAME=value}.
     */
    boolean hasAncestorWithThread(String threadName, List<String> variables);
}
