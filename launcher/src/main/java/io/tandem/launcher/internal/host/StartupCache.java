package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.program.Dialect;
import io.tandem.launcher.internal.program.Installation;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's ahead-of-time caches, one for the launcher and one for a rank. The scripts name their folder, and give the
 * launcher its own if it is there. Agents have none.
 */
public final class StartupCache {
    /** Other options may make the JVM refuse the cache, and then it starts more slowly than with its own. */
    private static final Pattern HARMLESS =
            Pattern.compile("(?s)-(D(?!jdk\\.module|java\\.system)|Xm[snx]|Xss|Xlog|ea|da).*");

    /** The caches hold classes only: no code for this processor, and no profile to mislead the JIT. */
    private static final String CLASSES_ONLY =
            "-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTRecordTraining -XX:-AOTReplayTraining";

    private static final String RECORD = "tandem.cache.record";
    private static final List<String> CACHES = List.of("launcher.aot", "rank.aot");
    private static final String REHEARSAL = "io.tandem.launcher.internal.cli.Main"
            + " run -n 2 --timeout 120 -Xmx1g -cp none io.tandem.launcher.internal.rank.Rehearsal";

    private static volatile @Nullable Path forRanks;

    private final Path folder;
    private final Path lib;
    private final List<Path> jars;

    private StartupCache(Path folder, Installation installation) {
        this.folder = folder;
        lib = installation.lib();
        jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .sorted()
                .toList();
    }

    /** Records the caches, unless they suit these jars and this JDK already. */
    public static void prepare() {
        String folder = System.getProperty("tandem.cache");
        if (folder == null) {
            return;
        }
        StartupCache cache = new StartupCache(Path.of(folder), Installation.current());
        try {
            if (!cache.isCurrent()) {
                cache.renew();
            }
            Path rank = cache.folder.resolve("rank.aot");
            forRanks = Files.exists(rank) ? rank : null;
        } catch (IOException _) {
            // As where the installation cannot be written to. Jobs merely start more slowly.
        }
    }

    static List<String> flags(int rank, List<String> jvmOptions) {
        String output = System.getProperty(RECORD);
        if (output != null && rank == 0) {
            return List.of("-XX:AOTCacheOutput=" + output);
        }
        return forRanks != null
                        && Dialect.of(jvmOptions) == Dialect.OPENMPI
                        && jvmOptions.stream().allMatch(HARMLESS.asMatchPredicate())
                ? List.of("-XX:AOTCache=" + forRanks, "-Xlog:aot*=off,cds*=off")
                : List.of();
    }

    private boolean isCurrent() throws IOException {
        return holds(folder.resolve("stamp"), stamp());
    }

    private void renew() throws IOException {
        Files.createDirectories(folder);
        Path lock = folder.resolveSibling("lock");
        try (FileChannel turn = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = turn.lock()) {
            if (isCurrent()) {
                return;
            }
            dateJars();
            for (String name : CACHES) {
                Files.deleteIfExists(folder.resolve(name));
            }
            if (Boolean.getBoolean("tandem.stderr.terminal")) {
                System.err.println("tandem: preparing for quick starts...");
            }
            boolean recorded = rehearse();
            for (String name : CACHES) {
                Path fresh = folder.resolve("new-" + name);
                if (recorded && fresh.toFile().length() > 0) {
                    Files.setLastModifiedTime(fresh, Files.getLastModifiedTime(jars.getFirst()));
                    Files.move(fresh, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
                }
                Files.deleteIfExists(fresh);
            }
            // Also after a failure, which would otherwise be repeated at every start.
            Files.writeString(folder.resolve("stamp"), stamp());
        }
    }

    /**
     * The JVM does not notice that a cache's jars have been replaced, and reproducible builds give all jars one date. So
     * the jars and their caches get a date of their own, and the scripts use a cache only while all have the same.
     */
    private void dateJars() throws IOException {
        Path dated = folder.resolveSibling("jars");
        if (!holds(dated, describeJars())) {
            FileTime now = FileTime.from(Instant.now());
            for (Path jar : jars) {
                Files.setLastModifiedTime(jar, now);
            }
            Files.writeString(dated, describeJars());
        }
    }

    /** Runs a small job under a launcher that is started as this one was. */
    private boolean rehearse() throws IOException {
        List<String> words = new ArrayList<>(List.of(RankCommands.java()));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-X") && !flag.startsWith("-XX:AOT"))
                .forEach(words::add);
        words.addAll(List.of("-XX:AOTCacheOutput=new-launcher.aot", "-D" + RECORD + "=new-rank.aot"));
        words.addAll(List.of("-Dtandem.lib=" + lib, "-cp", System.getProperty("java.class.path")));
        words.addAll(List.of(REHEARSAL.split(" ")));
        ProcessBuilder job = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(new File(folder.toFile(), "log"));
        job.environment().keySet().removeIf(name -> !name.matches("(?i)SystemRoot|COMPUTERNAME|TE?MP"));
        job.environment().put("LC_ALL", "C.UTF-8");
        job.environment().put("JDK_AOT_VM_OPTIONS", CLASSES_ONLY);
        Process process = job.start();
        process.getOutputStream().close();
        return Threads.await(process::waitFor) == 0;
    }

    private String stamp() {
        return describeJars() + System.getProperty("java.home") + " " + System.getProperty("java.vm.version") + "\n";
    }

    private String describeJars() {
        StringBuilder text = new StringBuilder();
        for (Path jar : jars) {
            text.append(jar + " " + jar.toFile().length() + " " + jar.toFile().lastModified() + "\n");
        }
        return text.toString();
    }

    private static boolean holds(Path file, String text) throws IOException {
        return Files.exists(file) && Files.readString(file).equals(text);
    }
}
