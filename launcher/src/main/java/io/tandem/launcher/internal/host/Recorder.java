package io.tandem.launcher.internal.host;

import io.tandem.internal.launch.Supervisor;
import io.tandem.internal.news.JobListener;
import io.tandem.launcher.internal.Folders;
import io.tandem.launcher.internal.output.Channel;
import io.tandem.launcher.internal.program.Dialect;
import io.tandem.launcher.internal.rank.Rehearsals;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A program that records the cache for ranks with its own class path, into its working directory. Hosts may share that, so
 * the cache appears only when it is whole, and a lock spares all but one the work.
 */
final class Recorder implements RankEvents {
    /** A constant, so that an agent can name this class without loading the runtime. */
    static final String NAME = "io.tandem.launcher.internal.host.Recorder";

    /** The file that holds the output of a recording that has failed. */
    static final String FAILURE = "failure";

    private static final int RANKS = 2;
    private static final int KILLED = 128;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final Supervisor supervisor = new Supervisor(
            RANKS, new Supervisor.Keys(Supervisor.secretFor(Map.of()), Map.of()), Map.of(), true, new JobListener() {});
    private int worstExitCode;

    private Recorder() {}

    /** Takes the dialect. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of("").toAbsolutePath();
        try (FileChannel lock =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (takes(lock) && !Files.exists(folder.resolve(StartupCache.FOR_RANKS))) {
                new Recorder().record(folder, Dialect.named(arguments[0]));
            }
        }
    }

    private static boolean takes(FileChannel lock) {
        try {
            return lock.tryLock() != null;
        } catch (IOException fileSystemHasNoLocks) {
            return true;
        }
    }

    private void record(Path folder, Dialect dialect) throws IOException {
        // Those of killed recorders. Where locks do not reach across hosts this ends a live one, and the last to start
        // wins.
        try (DirectoryStream<Path> parts = Files.newDirectoryStream(folder, "part.*")) {
            parts.forEach(Folders::delete);
        }
        Path part = Files.createTempDirectory(folder, "part.");
        try (supervisor) {
            LocalHost host = new LocalHost(null);
            host.run(rehearsal(part, dialect), this);
            host.stop();
            Path fresh = part.resolve(StartupCache.FOR_RANKS);
            int exitCode = worstExitCode();
            if (exitCode == 0 && fresh.toFile().length() > 0) {
                Files.move(fresh, folder.resolve(StartupCache.FOR_RANKS), StandardCopyOption.ATOMIC_MOVE);
            } else if (exitCode < KILLED && Files.exists(part)) {
                Files.write(folder.resolve(FAILURE), output.toByteArray());
            }
        } finally {
            Folders.delete(part);
        }
    }

    private Order rehearsal(Path part, Dialect dialect) {
        Map<String, String> variables = new HashMap<>(supervisor.variablesFor(0, "localhost"));
        // The user's ranks may leave it little of the cores.
        variables.putAll(Map.of("TANDEM_JOIN_TIMEOUT", "600", "TANDEM_OVERSUBSCRIBED", "true"));
        return new Order(
                supervisor.jobId(),
                List.of(0, 1),
                variables,
                List.of("-Xmx1g", StartupCache.RECORD_OPTION + StartupCache.FOR_RANKS, dialect.jvmOption()),
                List.of(System.getProperty("java.class.path").split(File.pathSeparator)),
                List.of(Rehearsals.NAME),
                25,
                part.toString(),
                true,
                false,
                new Binding(Binding.When.NEVER, 1, true),
                0,
                0,
                List.of());
    }

    private synchronized int worstExitCode() {
        return worstExitCode;
    }

    @Override
    public void output(int rank, Channel channel, byte[] bytes) {
        output.writeBytes(bytes);
    }

    @Override
    public void bound(int rank, String cores) {}

    @Override
    public synchronized void exited(int rank, int exitCode) {
        worstExitCode = Math.max(worstExitCode, Math.abs(exitCode));
        supervisor.rankExited(rank, "localhost", exitCode, "exited with code " + exitCode);
    }
}
