package io.tandem.launcher.internal.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The cores that Linux lets this process use. A hardware thread counts as a core. The runtime reads the same list, but a
 * remote agent has only the launcher's jar, so the two cannot share the code.
 */
public final class Cores {
    private static final String ALLOWED = "Cpus_allowed_list:";

    private Cores() {}

    /** Returns the allowed cores. Second hardware threads come last, so that ranks share no core while one is free. */
    public static List<Integer> allowed(Path root) {
        try {
            List<Integer> cores = new ArrayList<>();
            for (String line : Files.readAllLines(root.resolve("proc/self/status"), ISO_8859_1)) {
                if (line.startsWith(ALLOWED)) {
                    cores.addAll(parse(line.substring(ALLOWED.length())));
                }
            }
            Map<Integer, Integer> threadNumbers = new HashMap<>();
            for (int core : cores) {
                Path siblings = root.resolve("sys/devices/system/cpu/cpu" + core + "/topology/thread_siblings_list");
                threadNumbers.put(
                        core,
                        Files.exists(siblings)
                                ? parse(Files.readString(siblings)).indexOf(core)
                                : 0);
            }
            cores.sort(Comparator.comparing(core -> threadNumbers.getOrDefault(core, 0)));
            return cores;
        } catch (IOException e) {
            throw new LaunchException("cannot bind to cores, since their list cannot be read", e);
        }
    }

    public static String format(List<Integer> cores) {
        return (cores.size() == 1 ? "core " : "cores ") + list(cores);
    }

    public static String list(List<Integer> cores) {
        return cores.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    private static List<Integer> parse(String list) {
        List<Integer> cores = new ArrayList<>();
        for (String range : list.strip().split(",", -1)) {
            String[] ends = range.split("-", -1);
            IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                    .forEach(cores::add);
        }
        return cores;
    }
}
