package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.platform.Cores;
import io.tandem.launcher.internal.platform.Platform;
import io.tandem.launcher.internal.rank.Leftovers;
import io.tandem.launcher.internal.rank.RankMain;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Works out the command line, environment and cores of each rank on this host. */
final class RankCommands {
    /** @param cores what the rank is bound to, in words */
    record Command(int rank, ProcessBuilder builder, String cores) {}

    private RankCommands() {}

    static List<Command> of(Order order, int hostCores) {
        Platform platform = Platform.create();
        int count = order.ranks().size();
        List<List<Integer>> shares = shares(order.binding(), count, hostCores, platform);
        boolean bound = !shares.isEmpty();
        int coresPerRank = bound ? order.binding().cpusPerRank() : Math.max(1, hostCores / count);
        boolean oversubscribed = count > (bound ? hostCores / coresPerRank : hostCores);

        long memoryBytes = platform.memoryBytes();

        List<Command> commands = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int rank = order.ranks().get(i);
            ProcessBuilder builder = new ProcessBuilder(new ArrayList<>()).directory(directory(order));
            Map<String, String> environment = builder.environment();
            environment.remove("TANDEM_SECRET_FILE");
            environment.put("TANDEM_OVERSUBSCRIBED", String.valueOf(oversubscribed));
            // Huge pages for large direct buffers, which the kernel then pins and copies in two thirds of the time.
            environment.putIfAbsent("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
            environment.putAll(order.variables());
            environment.put(Leftovers.JOB_ID, order.jobId());
            environment.put("TANDEM_RANK", String.valueOf(rank));

            Order own = order.asFor(rank);
            List<String> words = builder.command();
            words.add(java());
            words.addAll(JvmDefaults.of(own, coresPerRank, memoryBytes, environment));
            words.addAll(StartupCache.flags(rank, JvmDefaults.chosenOptions(own, environment)));
            String cores =
                    bound ? bind(builder, shares.get(i), platform.taskset().orElseThrow()) : "not bound";
            words.addAll(own.jvmOptions());
            words.addAll(List.of("-cp", String.join(File.pathSeparator, own.classPath()), RankMain.NAME));
            words.addAll(own.mainAndArguments());
            commands.add(new Command(rank, builder, cores));
        }
        return commands;
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Returns the cores of each rank, or an empty list if the ranks stay unbound. */
    private static List<List<Integer>> shares(Binding binding, int ranks, int hostCores, Platform platform) {
        return switch (binding.when()) {
            case NEVER -> List.of();
            case IF_FULL -> platform.taskset().isPresent() ? sharesIfFull(binding, ranks, hostCores) : List.of();
            case ALWAYS -> {
                if (platform.taskset().isEmpty()) {
                    throw new LaunchException(
                            "binding to cores needs Linux, with taskset from util-linux; add --bind-to none");
                }
                yield binding.divide(Cores.allowed(Path.of("/")), ranks);
            }
        };
    }

    /**
     * On a full host, a compiler thread makes the scheduler put two ranks on one core, where they then take turns at every
     * message. A quota alone does not make a host full, since the ranks may then run on any of its cores.
     */
    private static List<List<Integer>> sharesIfFull(Binding binding, int ranks, int hostCores) {
        if (ranks < 2 || ranks != hostCores) {
            return List.of();
        }
        List<Integer> allowed = Cores.allowed(Path.of("/"));
        return allowed.size() == ranks ? binding.divide(allowed, ranks) : List.of();
    }

    /** Binds the JVM from its start, since a thread inherits its cores from the one that starts it. */
    private static String bind(ProcessBuilder builder, List<Integer> cores, String taskset) {
        boolean keepOneFree = cores.size() > 1
                && "dedicated".equalsIgnoreCase(builder.environment().get("TANDEM_PROGRESS"));
        List<Integer> shared = keepOneFree ? cores.subList(0, cores.size() - 1) : cores;
        builder.command().addAll(0, List.of(taskset, "-c", Cores.list(shared)));
        if (!keepOneFree) {
            return "bound to " + Cores.format(cores);
        }
        builder.environment().put("TANDEM_PROGRESS_CORE", cores.getLast().toString());
        builder.command().add("-D" + RankMain.TASKSET + "=" + taskset);
        builder.command().add("-D" + RankMain.ALL_CORES + "=" + Cores.list(cores));
        return "bound to " + Cores.format(cores) + ", with core " + cores.getLast() + " for its dedicated thread";
    }

    private static File directory(Order order) {
        File directory = new File(order.directory());
        if (directory.isDirectory() && directory.canExecute()) {
            return directory;
        }
        if (order.directoryRequired()) {
            throw new LaunchException("the working directory " + directory
                    + " does not exist here; choose one that every host can see, with --wdir");
        }
        return new File(".");
    }
}
