package io.tandem;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks for {@link Communicator#spawn} to start.
 *
 * @param command what would follow {@code tandem run}: any JVM options, then a class, a source file or {@code -jar FILE},
 *     and then the program's arguments. The ranks also get the class path and the JVM options of the job that spawns them.
 * @param host one of the launcher's hosts, or null for those with the most free slots
 */
public record Spawn(
        int ranks, List<String> command, @Nullable String host) {
    public Spawn {
        if (ranks < 1) {
            throw new IllegalArgumentException("spawn needs at least one rank, not " + ranks);
        }
        if (command.isEmpty()) {
            throw new IllegalArgumentException("spawn needs a program to run");
        }
        command = List.copyOf(command);
    }

    /** Returns ranks that run the {@code main} method of a class. */
    public static Spawn of(int ranks, Class<?> main, String... arguments) {
        return new Spawn(
                ranks,
                Stream.concat(Stream.of(main.getName()), Stream.of(arguments)).toList(),
                null);
    }

    /** Returns ranks that run a {@link #command}. */
    public static Spawn of(int ranks, String... command) {
        return new Spawn(ranks, List.of(command), null);
    }

    /** Returns the same ranks, on a host that the launcher was given. */
    public Spawn on(String host) {
        return new Spawn(ranks, command, host);
    }
}
