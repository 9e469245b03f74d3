package io.tandem.launcher.internal.host;

import java.util.List;
import java.util.Map;

/**
 * All that one host needs to start its ranks.
 *
 * @param variables what every rank's environment gains
 * @param heapPercent the share of the host's memory that the ranks' heaps divide by default
 * @param directoryRequired whether it is an error if {@code directory} is missing; if not, ranks start in the home folder
 * @param readsInput whether rank 0 gets the launcher's standard input
 * @param graceMs how long the ranks' shutdown hooks may run once the job has ended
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
        int graceMs) {}
