package io.tandem.launcher.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.program.Dialect;
import io.tandem.launcher.internal.rank.Leftovers;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ahead-of-time cache for this host's ranks. The installation's serves every host that sees the same jars and
 * JDK. Any other is made by a {@link Recorder}, in a folder named by all that it depends on, which hosts may share.
 */
final class RankCaches {
    private static final long RETRY_AFTER_MS = TimeUnit.DAYS.toMillis(1);

    private final Path installed;
    private final @Nullable Path own;
    private final Map<List<Path>, Optional<Path>> found = new ConcurrentHashMap<>();
    private final Queue<Process> recorders = new ConcurrentLinkedQueue<>();

    /** @param own where this host records what it lacks, beside the job; or null if it does not */
    RankCaches(Path installed, @Nullable Path own) {
        this.installed = installed;
        this.own = own;
    }

    Optional<Path> find(Order order) {
        return found.computeIfAbsent(tandemsJars(order), jars -> {
            try {
                return findOrRecord(jars, Dialect.of(order.jvmOptions()));
            } catch (IOException cannotReadOrWrite) {
                return Optional.empty();
            }
        });
    }

    /** Gives the installation a cache for another dialect's jars, unless it has one. */
    void install(List<Path> jars, Dialect dialect) throws IOException {
        Path folder = installed.resolve(nameOf(jars, dialect));
        if (needsRecording(folder)) {
            StartupCache.announceRecording();
            Threads.await(startRecorder(List.of(), folder, jars, dialect)::waitFor);
        }
    }

    /** A job that fails leaves no process. The next one records again. */
    void abandon() {
        recorders.forEach(recorder -> Leftovers.killWithDescendants(recorder.toHandle()));
    }

    private Optional<Path> findOrRecord(List<Path> jars, Dialect dialect) throws IOException {
        if (dialect == Dialect.OPENMPI && StartupCache.wasRecordedWith(installed, jars)) {
            return cacheIn(installed);
        }
        String name = nameOf(jars, dialect);
        Optional<Path> shared = cacheIn(installed.resolve(name));
        if (shared.isPresent() || own == null) {
            return shared;
        }
        if (needsRecording(own.resolve(name))) {
            recorders.add(startRecorder(List.of("nice", "-n", "19"), own.resolve(name), jars, dialect));
        }
        return cacheIn(own.resolve(name));
    }

    private static boolean needsRecording(Path folder) throws IOException {
        long failedMs = folder.resolve(Recorder.FAILURE).toFile().lastModified();
        return cacheIn(folder).isEmpty()
                && System.currentTimeMillis() - failedMs > RETRY_AFTER_MS
                && Files.isWritable(Files.createDirectories(folder));
    }

    private static Process startRecorder(List<String> prefix, Path folder, List<Path> jars, Dialect dialect)
            throws IOException {
        String classPath = String.join(
                File.pathSeparator, jars.stream().map(Path::toString).toList());
        List<String> words = new ArrayList<>(prefix);
        words.addAll(List.of(RankCommands.java(), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
        words.addAll(List.of("-cp", classPath, Recorder.NAME, dialect.name()));
        return StartupCache.startClean(new ProcessBuilder(words).redirectOutput(Redirect.DISCARD), folder);
    }

    private static Optional<Path> cacheIn(Path folder) {
        return Optional.of(folder.resolve(StartupCache.FOR_RANKS)).filter(Files::isReadable);
    }

    /** They come first on every rank's class path, and end with the launcher's. */
    private static List<Path> tandemsJars(Order order) {
        List<Path> all = order.classPath().stream().map(Path::of).toList();
        long before = all.stream()
                .takeWhile(entry -> !entry.toFile().getName().startsWith("tandem-launcher"))
                .count();
        return all.stream().limit(before + 1).toList();
    }

    /** Covers the contents too, since the JVM does not notice a jar that has been replaced by one of its size and date. */
    private static String nameOf(List<Path> jars, Dialect dialect) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update((StartupCache.describe(jars) + StartupCache.describeJdk()).getBytes(UTF_8));
        for (Path jar : jars) {
            try (InputStream content = new FileInputStream(jar.toFile())) {
                content.transferTo(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
            }
        }
        return dialect.name().toLowerCase(Locale.ROOT) + "-" + Long.toHexString(checksum.getValue());
    }
}
