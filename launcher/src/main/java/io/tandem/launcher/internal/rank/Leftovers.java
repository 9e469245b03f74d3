package io.tandem.launcher.internal.rank;

import java.io.File;
import java.util.List;

/** Clears away what a rank that ends abruptly would leave behind. */
public final class Leftovers {
    private Leftovers() {}

    /** Removes a job's shared-memory files, which have names only while a session opens. */
    public static void removeSharedMemory(String jobId) {
        File folder = new File("/dev/shm");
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
