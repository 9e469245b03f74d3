package io.tandem.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Tells a rank from a JVM that a rank has started, and which has merely inherited the variables that name the rank. */
final class Offspring {
    private static final List<String> IDENTITY = List.of(
            "TANDEM_RANK", Endpoint.VARIABLE, "JOB_COMPLETION_INDEX", Slurm.RANK, "SLURM_JOB_ID", "SLURM_STEP_ID");

    private Offspring() {}

    static boolean isThisJvm(Variables variables) {
        Variables inherited = new Variables(System.getenv());
        for (String name : IDENTITY) {
            String value = variables.get(name);
            if (value != null && !value.equals(inherited.get(name))) {
                return false; // The program has chosen its place in code.
            }
        }
        return JoinSettings.isLaunched(variables) ? !Threads.exists(Tie.RANK_THREAD) : hasRankAbove(variables);
    }

    /** A script or a build tool above this JVM has the same variables too, but only a rank has a lifeline. */
    private static boolean hasRankAbove(Variables variables) {
        try {
            for (File above = parentOf(new File("/proc/self")); isSameRank(above, variables); above = parentOf(above)) {
                if (hasLifeline(above)) {
                    return true;
                }
            }
            return false;
        } catch (IOException cannotTell) {
            return false;
        }
    }

    private static File parentOf(File process) throws IOException {
        String stat = read(process, "stat");
        return new File("/proc", stat.substring(stat.lastIndexOf(')')).split(" ", 4)[2]);
    }

    private static boolean isSameRank(File process, Variables variables) throws IOException {
        List<String> environment = List.of(read(process, "environ").split("\0", -1));
        for (String name : IDENTITY) {
            if (variables.has(name)
                    && !environment.contains(
                            String.join("=", name, variables.values().get(name)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasLifeline(File process) {
        File[] threads = new File(process, "task").listFiles();
        for (int i = 0; threads != null && i < threads.length; i++) {
            try {
                if (read(threads[i], "comm").strip().equals(Lifeline.NAME)) {
                    return true;
                }
            } catch (IOException _) {
                // That thread has just ended.
            }
        }
        return false;
    }

    private static String read(File folder, String name) throws IOException {
        try (InputStream file = new FileInputStream(new File(folder, name))) {
            return new String(file.readNBytes(Integer.MAX_VALUE), UTF_8);
        }
    }
}
