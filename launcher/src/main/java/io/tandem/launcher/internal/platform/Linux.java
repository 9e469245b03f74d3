package io.tandem.launcher.internal.platform;

import io.tandem.launcher.internal.Threads;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Linux, through {@code /proc}, signals and {@code taskset}. */
final class Linux implements Platform {
    /** Counted from the command's name in /proc/PID/stat. */
    private static final int SESSION_FIELD = 4;

    private static final int IGNORED_SIGNALS_FIELD = 31;

    @Override
    public Path sharedFolder() {
        return Path.of("/dev/shm");
    }

    @Override
    public Optional<String> hostName() {
        try {
            return Optional.of(
                    Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
        } catch (IOException notMounted) {
            return Optional.empty();
        }
    }

    @Override
    public long memoryBytes() {
        return Memory.bytes(Path.of("/"));
    }

    /** The second flag keeps a kernel without them from causing a warning. */
    @Override
    public List<String> hugePageFlags() {
        return List.of("-XX:+UseTransparentHugePages", "-Xlog:pagesize=off");
    }

    @Override
    public Optional<String> taskset() {
        return Stream.of((System.getenv("PATH") + ":/usr/bin:/bin").split(":", -1))
                .map(folder -> Path.of(folder, "taskset").toAbsolutePath())
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst();
    }

    @Override
    public Process start(ProcessBuilder java) throws IOException {
        return java.start();
    }

    /** Java itself sends only SIGTERM and SIGKILL. A paused rank must go on, to run its hooks. */
    @Override
    public void signal(List<ProcessHandle> ranks, int number) throws IOException {
        String script = "kill -" + number + " \"$@\"; kill -CONT \"$@\"";
        ProcessBuilder kill = new ProcessBuilder("/bin/sh", "-c", script, "sh").redirectError(Redirect.DISCARD);
        ranks.forEach(rank -> kill.command().add(String.valueOf(rank.pid())));
        Threads.await(kill.start()::waitFor);
    }

    @Override
    public void killMarked(String variable) {
        try {
            String attached = attachment("self");
            ProcessHandle.allProcesses()
                    .filter(process -> isMarked(String.valueOf(process.pid()), attached, variable))
                    .forEach(ProcessHandle::destroyForcibly);
        } catch (IOException _) {
            // Without /proc they cannot be found.
        }
    }

    @Override
    public void clearUp() {}

    private static boolean isMarked(String pid, String attached, String variable) {
        try {
            return attachment(pid).equals(attached) && read(pid, "environ").contains(variable + "\0");
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }

    /** Returns what setsid and nohup change: a process's session, and whether it ignores SIGHUP. */
    private static String attachment(String pid) throws IOException {
        String stat = read(pid, "stat");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).split(" ", -1);
        if (fields.length <= IGNORED_SIGNALS_FIELD) {
            throw new IOException("process " + pid + " has ended");
        }
        return fields[SESSION_FIELD] + " " + (Long.parseUnsignedLong(fields[IGNORED_SIGNALS_FIELD]) & 1);
    }

    private static String read(String pid, String file) throws IOException {
        return Files.readString(Path.of("/proc", pid, file), StandardCharsets.ISO_8859_1);
    }
}
