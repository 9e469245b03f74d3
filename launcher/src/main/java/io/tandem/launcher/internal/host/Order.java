package io.tandem.launcher.internal.host;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that one host needs to start its ranks.
 *
 * @param variables what every rank's environment gains
 * @param jvmOptions the first program's, as are the next two
 * @param heapPercent the share of the host's memory that the ranks' heaps divide by default
 * @param directoryRequired whether it is an error if {@code directory} is missing; if not, ranks start in the home folder
 * @param readsInput whether rank 0 gets the launcher's standard input
 * @param graceMs how long the ranks' shutdown hooks may run once the job has ended
 * @param firstLabel what rank 0 is called in the output, where spawned ranks follow the others
 * @param laterPrograms in the order of their ranks
 */
public record Order(
        String jobId,
        List<Integer> ranks,
        Map<String, String> variables,
        List<String> jvmOptions,
        List<String> classPath,
        List<String> mainAndArguments,
        int heapPercent,
        String directory,
        boolean directoryRequired,
        boolean readsInput,
        Binding binding,
        int graceMs,
        int firstLabel,
        List<Later> laterPrograms) {
    /** In a JVM option, this stands for the rank's number. */
    private static final String RANK = "{rank}";

    /** What the ranks run from one of them on. */
    public record Later(
            int firstRank, List<String> jvmOptions, List<String> classPath, List<String> mainAndArguments) {}

    /** Returns the order as it would be if all the host's ranks ran what this one does. */
    Order asFor(int rank) {
        Later own = laterPrograms.reversed().stream()
                .filter(program -> program.firstRank() <= rank)
                .findFirst()
                .orElseGet(() -> new Later(0, jvmOptions, classPath, mainAndArguments));
        Stream<String> options =
                own.jvmOptions().stream().map(option -> option.replace(RANK, String.valueOf(firstLabel + rank)));
        Stream<String> agent = Debuggee.in(variables).stream()
                .filter(debuggee -> debuggee.rank() == firstLabel + rank)
                .map(Debuggee::jvmOption);
        return new Order(
                jobId,
                ranks,
                variables,
                Stream.concat(options, agent).toList(),
                own.classPath(),
                own.mainAndArguments(),
                heapPercent,
                directory,
                directoryRequired,
                readsInput,
                binding,
                graceMs,
                firstLabel,
                List.of());
    }
}
