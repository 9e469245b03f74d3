package io.tandem.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A command that has started. Closing it kills what is left of it. */
public final class Running implements AutoCloseable {
    private static final long POLL_MS = 20;

    private final Path stdin = Files.createTempFile("tandem-test", ".in");
    private final Path stdout = Files.createTempFile("tandem-test", ".out");
    private final Path stderr = Files.createTempFile("tandem-test", ".err");
    private final List<String> words;
    private final Process process;
    private final long deadlineNs;

    Running(ProcessBuilder builder, byte[] input, Duration deadline) throws IOException {
        words = List.copyOf(builder.command());
        deadlineNs = System.nanoTime() + deadline.toNanos();
        process = builder.redirectInput(Files.write(stdin, input).toFile())
                .redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile())
                .start();
    }

    /** Returns the command's process. That of {@code bin/tandem} is the launcher itself. */
    public ProcessHandle process() {
        return process.toHandle();
    }

    /** Waits until standard output has {@code count} whole lines that contain {@code text}, and returns them. */
    public List<String> awaitLines(int count, String text) {
        for (boolean ended = false; ; ended = endsSoon()) {
            String output = read(stdout);
            List<String> lines = output.substring(0, output.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line -> line.contains(text))
                    .toList();
            if (lines.size() >= count) {
                return lines;
            }
            if (ended) {
                throw failure("ended before it had printed " + count + " lines with '" + text + "'");
            }
        }
    }

    /** Waits until the command has made a file. */
    public void awaitFile(Path file) {
        awaitUntil("made " + file, () -> Files.exists(file));
    }

    /** Waits until the command has done something that shows outside its output. */
    public void awaitUntil(String done, BooleanSupplier condition) {
        for (boolean ended = false; !condition.getAsBoolean(); ended = endsSoon()) {
            if (ended) {
                throw failure("ended before it had " + done);
            }
        }
    }

    /** Waits for the command's end. */
    public Outcome await() {
        boolean ended = false;
        while (!ended) {
            ended = endsSoon();
        }
        return new Outcome(process.exitValue(), read(stdout), read(stderr));
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        try {
            for (Path file : List.of(stdin, stdout, stderr)) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean endsSoon() {
        if (process.isAlive() && System.nanoTime() - deadlineNs > 0) {
            throw failure("passed its deadline");
        }
        try {
            return process.waitFor(POLL_MS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was still running when the test was interrupted");
        }
    }

    private AssertionError failure(String what) {
        return new AssertionError(words + " " + what + "\nstdout:\n" + read(stdout) + "\nstderr:\n" + read(stderr));
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
