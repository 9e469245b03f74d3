package io.tandem.launcher.internal.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How much memory a JVM sees here. The JDK's own answer loads its management classes, which would delay every start. */
final class Memory {
    private Memory() {}

    /** Returns the least of the host's memory and the limits of this process's control groups, or 0 without /proc. */
    static long bytes(Path root) {
        List<String> totals = lines(root.resolve("proc/meminfo"));
        if (totals.isEmpty()) {
            return 0;
        }
        long bytes = 1024 * Long.parseLong(totals.getFirst().replaceAll("\\D", ""));
        for (String line : lines(root.resolve("proc/self/cgroup"))) {
            String[] fields = line.split(":", 3);
            if (fields[1].isEmpty()) {
                bytes = Math.min(bytes, limit(root.resolve("sys/fs/cgroup"), fields[2], "memory.max"));
            } else if (fields[1].equals("memory")) {
                bytes = Math.min(
                        bytes, limit(root.resolve("sys/fs/cgroup/memory"), fields[2], "memory.limit_in_bytes"));
            }
        }
        return bytes;
    }

    private static long limit(Path mount, String group, String file) {
        long least = Long.MAX_VALUE;
        for (Path at = Path.of(mount.toString(), group); at != null && at.startsWith(mount); at = at.getParent()) {
            for (String value : lines(at.resolve(file))) {
                least = value.matches("[0-9]{1,18}") ? Math.min(least, Long.parseLong(value)) : least;
            }
        }
        return least;
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException absent) {
            return List.of();
        }
    }
}
