package io.tandem.launcher.internal.host;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.Folders;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.program.Dialect;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import io.tandem.launcher.internal.rank.Rehearsals;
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
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's ahead-of-time caches of an installation, one for the launcher and one for a rank. The scripts name their folder,
 * and give the launcher its own if it is there. {@link RankCaches} has those for other jars and JDKs.
 */
public final class StartupCache {
    static final String FOR_RANKS = "rank.aot";

    private static final String RECORD = "tandem.cache.record";

    /** Makes rank 0 record into the file that follows. */
    static final String RECORD_OPTION = "-D" + RECORD + "=";

    /** The caches hold classes only: no code for this processor, and no profile to mislead the JIT. */
    private static final String CLASSES_ONLY =
            "-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTRecordTraining -XX:-AOTReplayTraining";

    private static final List<String> CACHES = List.of("launcher.aot", FOR_RANKS);
    private static final String REHEARSAL = "io.tandem.launcher.internal.cli.Main" + " run -n 2 --timeout 120 -Xmx1g "
            + RECORD_OPTION + "new-rank.aot -cp none " + Rehearsals.NAME;

    private static volatile @Nullable RankCaches forRanks;

    private final Path folder;
    private final Path lib;
    private final List<Path> jars;

    private StartupCache(Path folder, Installation installation) {
        this.folder = folder;
        lib = installation.lib();
        jars = ownJars();
    }

    private static List<Path> ownJars() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .sorted()
                .toList();
    }

    /** Records the caches, unless they suit these jars and this JDK already. */
    public static void prepare() {
        try {
            if (System.getProperty(RECORD) != null) {
                Supervisor.shakeHandsUnderTls();
                // The rehearsal looks for caches too, so that the code for that is in them.
                var _ = new StartupCache(Path.of(""), Installation.current()).isCurrent();
                forRanks = new RankCaches(Path.of(""), null);
            } else if (!folder().isEmpty()) {
                StartupCache cache = new StartupCache(Path.of(folder()), Installation.current());
                if (!cache.isCurrent()) {
                    cache.renew();
                }
                forRanks = new RankCaches(cache.folder, null);
            }
        } catch (IOException _) {
            // As where the installation cannot be written to. Jobs merely start more slowly.
        }
    }

    /** Records the cache for MPJ Express's dialect at its first use, before the job's time starts to count. */
    public static void prepareFor(Program program, Installation installation) {
        RankCaches caches = forRanks;
        if (caches != null && program.dialect() == Dialect.MPJ && JvmDefaults.suitCache(program.jvmOptions(), 0)) {
            try {
                caches.install(installation.rankClassPath(Dialect.MPJ), Dialect.MPJ);
            } catch (IOException _) {
                // As above.
            }
        }
    }

    /** Returns the installation's folder of caches, which is empty if the user wants none. */
    public static String folder() {
        return System.getProperty("tandem.cache", "");
    }

    /** Returns the first line of the caches' stamp, whose date tells this installation from one at the same path elsewhere. */
    public static String identity() {
        return forRanks == null ? "" : describe(ownJars().subList(0, 1)).strip();
    }

    /** Gives an agent's ranks the launcher's cache, if this host sees it and it suits, or else one of the host's own. */
    public static void prepareForAgent(Path launchers, Path own) {
        forRanks = new RankCaches(launchers, own);
    }

    static Optional<Path> forRanks(Order order) {
        boolean off = "off".equals(order.variables().get("TANDEM_STARTUP_CACHE"));
        return Optional.ofNullable(off ? null : forRanks).flatMap(caches -> caches.find(order));
    }

    static void abandonRecording() {
        Optional.ofNullable(forRanks).ifPresent(RankCaches::abandon);
    }

    /** Returns the flags by which rank 0 of a rehearsal records. */
    static List<String> flags(int rank, List<String> jvmOptions) {
        return jvmOptions.stream()
                .filter(option -> rank == 0 && option.startsWith(RECORD_OPTION))
                .map(option -> "-XX:AOTCacheOutput=" + option.substring(RECORD_OPTION.length()))
                .toList();
    }

    /** Returns whether the caches in a folder were recorded with this JDK, and with these jars among others. */
    static boolean wasRecordedWith(Path folder, List<Path> jars) throws IOException {
        Path stamp = folder.resolve("stamp");
        return Files.isReadable(stamp)
                && Files.readAllLines(stamp)
                        .containsAll((describe(jars) + describeJdk()).lines().toList());
    }

    static void announceRecording() {
        if (Boolean.getBoolean("tandem.stderr.terminal")) {
            System.err.println("tandem: preparing for quick starts...");
        }
    }

    /** Starts a recording, in which none of the user's variables may have a say. */
    static Process startClean(ProcessBuilder job, Path folder) throws IOException {
        job.environment().keySet().removeIf(name -> !name.matches("(?i)SystemRoot|COMPUTERNAME|TE?MP"));
        job.environment().put("LC_ALL", "C.UTF-8");
        job.environment().put("JDK_AOT_VM_OPTIONS", CLASSES_ONLY);
        Process process =
                job.directory(folder.toFile()).redirectErrorStream(true).start();
        process.getOutputStream().close();
        return process;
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
            try (Stream<Path> entries = Files.list(folder)) {
                entries.filter(Files::isDirectory).forEach(Folders::delete);
            }
            announceRecording();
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
        if (!holds(dated, describe(jars))) {
            FileTime now = FileTime.from(Instant.now());
            for (Path jar : jars) {
                Files.setLastModifiedTime(jar, now);
            }
            Files.writeString(dated, describe(jars));
        }
    }

    /** Runs a small job under a launcher that is started as this one was. */
    private boolean rehearse() throws IOException {
        List<String> words = new ArrayList<>(List.of(RankCommands.java()));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-X") && !flag.startsWith("-XX:AOT"))
                .forEach(words::add);
        words.addAll(List.of("-XX:AOTCacheOutput=new-launcher.aot", RECORD_OPTION + "true"));
        words.addAll(List.of("-Dtandem.lib=" + lib, "-cp", System.getProperty("java.class.path")));
        words.addAll(List.of(REHEARSAL.split(" ")));
        Process job = startClean(new ProcessBuilder(words).redirectOutput(new File(folder.toFile(), "log")), folder);
        return Threads.await(job::waitFor) == 0;
    }

    private String stamp() {
        return describe(jars) + describeJdk();
    }

    /** A cache that the JVM refuses is worse than none, so another build at the same path must not pass. */
    static String describeJdk() {
        String home = System.getProperty("java.home");
        long modulesBytes = new File(home, "lib/modules").length();
        return home + " " + System.getProperty("java.vm.version") + " " + System.getProperty("os.arch") + " "
                + modulesBytes + "\n";
    }

    static String describe(List<Path> jars) {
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
