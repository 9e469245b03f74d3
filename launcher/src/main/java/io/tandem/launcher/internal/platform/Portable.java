package io.tandem.launcher.internal.platform;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Windows, macOS and any other system, through Java alone. */
final class Portable implements Platform {
    private final Map<ProcessHandle, RankFiles> started = new ConcurrentHashMap<>();

    @Override
    public Path sharedFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    @Override
    public Optional<String> hostName() {
        return Optional.ofNullable(System.getenv("COMPUTERNAME")).or(Portable::askHostName);
    }

    @Override
    public long memoryBytes() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }

    @Override
    public List<String> hugePageFlags() {
        return List.of();
    }

    @Override
    public Optional<String> taskset() {
        return Optional.empty();
    }

    @Override
    public Process start(ProcessBuilder java) throws IOException {
        List<String> arguments = new ArrayList<>();
        // A rank writes to a pipe, for which Windows has another encoding than for the console behind it.
        for (String encoding : List.of("stdout.encoding", "stderr.encoding")) {
            arguments.add("-D" + encoding + "=" + System.getProperty(encoding));
        }
        arguments.addAll(java.command().subList(1, java.command().size()));
        RankFiles files = RankFiles.write(arguments);
        try {
            Process process = java.command(java.command().getFirst(), "@" + files.arguments())
                    .start();
            started.put(process.toHandle(), files);
            return process;
        } catch (IOException e) {
            files.delete();
            throw e;
        }
    }

    @Override
    public void signal(List<ProcessHandle> ranks, int number) throws IOException {
        for (ProcessHandle rank : ranks) {
            RankFiles files = started.get(rank);
            if (files != null) {
                files.signal(number);
            }
        }
    }

    /** Java cannot read another process's variables. */
    @Override
    public void killMarked(String variable) {}

    @Override
    public void clearUp() {
        started.values().forEach(RankFiles::delete);
    }

    private static Optional<String> askHostName() {
        ProcessBuilder command = new ProcessBuilder("hostname").redirectError(Redirect.DISCARD);
        try (InputStream answer = command.start().getInputStream()) {
            return new String(answer.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .findFirst();
        } catch (IOException noSuchCommand) {
            return Optional.empty();
        }
    }
}
