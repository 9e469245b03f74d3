package io.tandem.it.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A command to run with a deadline. Arguments may be of any type, and stand for their {@code toString}. */
public final class Command {
    /** The repository's root. */
    public static final Path CHECKOUT = folder("tandem.checkout");

    /** The unpacked release that this build made. Its {@code bin/tandem} never starts a build of its own. */
    public static final Path RELEASE = folder("tandem.release");

    public static final String VERSION = RELEASE.getFileName().toString().substring("tandem-".length());

    public static final Path TANDEM = RELEASE.resolve("bin/tandem");

    private final ProcessBuilder builder;
    private Duration deadline = Duration.ofSeconds(90);
    private byte[] input = new byte[0];

    private Command(List<String> words) {
        builder = new ProcessBuilder(new ArrayList<>(words));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // Tests that run inside an allocation must not spread over it.
        builder.environment().keySet().removeIf(name -> name.startsWith("SLURM") || name.startsWith("PBS_"));
    }

    public static Command of(Object... words) {
        return new Command(List.of()).with(words);
    }

    /** Returns {@code bin/tandem} with these arguments. */
    public static Command tandem(Object... arguments) {
        return of(TANDEM).with(arguments);
    }

    /** Returns {@code tandem run} of a class on the tests' class path. Add its arguments through {@link #with}. */
    public static Command tandemRun(Class<?> program, Object... launchOptions) {
        return tandem("run").with(launchOptions).with("-cp", classPathOf(program), program.getName());
    }

    /** Returns the folder or jar that holds a class. */
    public static Path classPathOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Appends arguments. */
    public Command with(Object... arguments) {
        Stream.of(arguments).map(String::valueOf).forEach(builder.command()::add);
        return this;
    }

    /** Runs this under another command, such as {@code taskset 1}. */
    public Command under(Object... prefix) {
        builder.command().addAll(0, Stream.of(prefix).map(String::valueOf).toList());
        return this;
    }

    public Command in(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    public Command variable(String name, Object value) {
        builder.environment().put(name, value.toString());
        return this;
    }

    public Command input(byte[] bytes) {
        input = bytes.clone();
        return this;
    }

    public Command deadline(Duration deadline) {
        this.deadline = deadline;
        return this;
    }

    /** Runs the command to its end. Past the deadline, kills it and fails the test. */
    public Outcome run() {
        try (Running running = start()) {
            return running.await();
        }
    }

    /** Starts the command, for a test that acts on it meanwhile. */
    public Running start() {
        try {
            return new Running(builder, input, deadline);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path folder(String property) {
        String path = System.getProperty(property);
        if (path == null || !Files.isDirectory(Path.of(path))) {
            throw new IllegalStateException(property + " is " + path + "; run these tests through mvn verify");
        }
        return Path.of(path).normalize();
    }
}
