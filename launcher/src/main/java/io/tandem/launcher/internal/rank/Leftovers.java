package io.tandem.launcher.internal.rank;

import io.tandem.launcher.internal.platform.Platform;
import java.io.File;
import java.util.List;

/** Clears away what a rank that ends abruptly would leave behind. */
public final class Leftovers {
    /** The variable that marks a job's ranks, and so the processes that they start. */
    public static final String JOB_ID = "TANDEM_JOB";

    private Leftovers() {}

    /** Removes a job's shared-memory files, which have names only while a session opens. */
    public static void removeSharedMemory(String jobId) {
        File folder = Platform.create().sharedFolder().toFile();
        String[] names = folder.list();
        if (names != null) {
            for (String name : names) {
                if (name.startsWith("tandem-" + jobId + "-")) {
                    new File(folder, name).delete();
                }
            }
        }
    }

    public static void killWithDescendants(ProcessHandle process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    static void killOwnDescendants() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
}
