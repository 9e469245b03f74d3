package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.program.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The flags that a rank's JVM gets before the user's, which therefore win. */
final class JvmDefaults {
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** Two collectors are an error, not a choice of the later one; and a file of flags may hold one. */
    private static final Pattern CHOICE_OF_COLLECTOR =
            Pattern.compile("-XX:(\\+Use\\w+GC\\b|Flags=|VMOptionsFile=)|(^| )@");

    private static final Pattern CHOICE_OF_HEAP =
            Pattern.compile("-Xm[ns]|-Xmx\\d{1,2}[mM]|NewSize|NewRatio|HeapSize|RAM");

    /** A heap that is not divided sets the limit of direct buffers as it does under plain java. */
    private static final Pattern CHOICE_OF_LARGEST_HEAP = Pattern.compile("-Xmx|MaxHeapSize|MaxRAMPercentage");

    /** Other options may make the JVM refuse the start-up cache, and then it starts more slowly than with its own. */
    private static final Pattern SUITS_CACHE =
            Pattern.compile("(?s)-(D(?!jdk\\.module|java\\.system)|Xss|Xlog|ea|da).*");

    /** Just under 32 GiB the JVM gives up compressed pointers, with which the cache is recorded. */
    private static final double LARGEST_HEAP_FOR_CACHE = 31L << 30;

    private static final Pattern HEAP_SIZE = Pattern.compile("-Xm[snx]([0-9]{1,18})([kKmMgGtT]?)");

    private static final int CROWD_PER_CORE = 8;

    private JvmDefaults() {}

    static List<String> of(Order order, int coresPerRank, long memoryBytes, Map<String, String> environment) {
        List<String> options = chosenOptions(order, environment);
        String chosen = String.join(" ", options);
        double heapPercent =
                Math.max(0.01, (double) order.heapPercent() / order.ranks().size());
        List<String> flags = new ArrayList<>(List.of(
                "--enable-native-access=ALL-UNNAMED",
                // Lets RankExit act once the program's shutdown hooks have finished.
                "--add-exports=java.base/jdk.internal.access=ALL-UNNAMED",
                // Lets a call from a finally block show the exception that is in flight.
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                // A killed JVM would leave its counters' file behind.
                "-XX:-UsePerfData",
                // HotSpot would wait 300 ms at exit for the lifeline, which sits in a system call.
                "-XX:UserThreadWaitAttemptsAtExit=0",
                "-XX:+DisplayVMOutputToStderr",
                // The JDK's own loop for short copies takes up to three times as long once it has met several kinds of
                // segment.
                "-Djava.lang.foreign.native.threshold.power.copy=0",
                "-XX:MaxRAMPercentage=" + heapPercent,
                "-XX:ParallelGCThreads=" + coresPerRank));
        if (memoryBytes > 0 && !CHOICE_OF_LARGEST_HEAP.matcher(chosen).find()) {
            // The limit would follow the divided heap. None at all would leave dead buffers uncollected.
            flags.add("-XX:MaxDirectMemorySize=" + memoryBytes / 100 * order.heapPercent());
        }
        // Options from variables come before the command line, where a default would override them.
        flags.removeIf(flag -> flag.startsWith("-XX:") && chosen.contains(flag.split("[-+:=]+", -1)[2]));
        if (coresPerRank == 1 && !CHOICE_OF_COLLECTOR.matcher(chosen).find()) {
            // Loops are then compiled as under the default collector. Otherwise Cannon's kernel runs at half its speed.
            flags.addAll(List.of("-XX:+UseSerialGC", "-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"));
            // MPI.OBJECT makes new rows at each receive, and a small young generation would promote them all.
            if (!CHOICE_OF_HEAP.matcher(chosen).find() && Dialect.of(order.jvmOptions()) != Dialect.MPJ) {
                // Spans and requests would otherwise run through a hundred megabytes of untouched pages in the first
                // second.
                flags.add("-XX:NewSize=16m");
            }
        }

        int cores = Runtime.getRuntime().availableProcessors();
        boolean setsThresholds = !chosen.contains("Threshold");
        // Optimising the engine takes a second of a rank's core and saves microseconds a message, so it pays only for
        // many. Ranks that share a core lose far more to code that is not optimised.
        boolean optimisesLate = setsThresholds && order.ranks().size() <= cores;
        if (optimisesLate) {
            flags.addAll(CompilerHints.lateThresholds());
        }
        if (setsThresholds && order.ranks().size() > CROWD_PER_CORE * cores) {
            // Each rank would compile the same start-up code on the same few cores. Hot code still gets its turn.
            flags.add("-XX:CompileThresholdScaling=10");
        }
        if (!chosen.contains("CompileCommand")) {
            flags.addAll(CompilerHints.flags());
            if (optimisesLate) {
                flags.addAll(CompilerHints.tilesAsSoonAsUsual());
            }
        }
        if (suitCache(options, memoryBytes * heapPercent / 100)) {
            StartupCache.forRanks(order)
                    .ifPresent(cache -> flags.addAll(List.of("-XX:AOTCache=" + cache, "-Xlog:aot*=off,cds*=off")));
        }
        return flags;
    }

    /** Of several sizes the largest counts, whichever of them the JVM takes. */
    static boolean suitCache(List<String> options, double defaultHeapBytes) {
        double heapBytes = options.stream().anyMatch(option -> option.startsWith("-Xmx")) ? 0 : defaultHeapBytes;
        for (String option : options) {
            Matcher size = HEAP_SIZE.matcher(option);
            if (size.matches()) {
                int power = size.group(2).isEmpty()
                        ? 0
                        : 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
                heapBytes = Math.max(heapBytes, Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
            } else if (!SUITS_CACHE.matcher(option).matches()) {
                return false;
            }
        }
        return heapBytes <= LARGEST_HEAP_FOR_CACHE;
    }

    /** Returns the user's own options, from the command line and from variables. */
    static List<String> chosenOptions(Order order, Map<String, String> environment) {
        List<String> options = new ArrayList<>(order.jvmOptions());
        for (String variable : OPTION_VARIABLES) {
            String words = environment.getOrDefault(variable, "").strip();
            if (!words.isEmpty()) {
                options.addAll(List.of(words.split("\\s+")));
            }
        }
        return options;
    }
}
