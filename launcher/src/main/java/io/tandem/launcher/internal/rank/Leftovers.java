package io.tandem.launcher.internal.rank;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Clears away what a rank that ends abruptly would leave behind. */
public final class Leftovers {
    /** The variable that marks a job's ranks, and so the processes that they start. */
    public static final String JOB_ID = "TANDEM_JOB";

    /** Counted from the command's name in /proc/PID/stat. */
    private static final int SESSION_FIELD = 4;

    private static final int IGNORED_SIGNALS_FIELD = 31;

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

    /** Kills what a job's ranks left running on this host when they died, unless it was detached from this JVM. */
    public static void killOrphans(String jobId) {
        try {
            String attached = attachment("self");
            ProcessHandle.allProcesses()
                    .filter(process -> isOrphan(String.valueOf(process.pid()), attached, jobId))
                    .forEach(ProcessHandle::destroyForcibly);
        } catch (IOException _) {
            // Only Linux shows them.
        }
    }

    private static boolean isOrphan(String pid, String attached, String jobId) {
        try {
            return attachment(pid).equals(attached) && read(pid, "environ").contains(JOB_ID + "=" + jobId + "\0");
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }

    /** Returns what setsid and nohup change: a process's session, and whether it ignores SIGHUP. */
    private static String attachment(String pid) throws IOException {
        String stat = read(pid, "stat");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).split(" ", -1);
        if (fields.length <= IGNORED_SIGNALS_FIELD) {
            throw new IOException("process " + pid + " has ended");
        }
        return fields[SESSION_FIELD] + " " + (Long.parseUnsignedLong(fields[IGNORED_SIGNALS_FIELD]) & 1);
    }

    private static String read(String pid, String file) throws IOException {
        return Files.readString(Path.of("/proc", pid, file), StandardCharsets.ISO_8859_1);
    }

    static void killOwnDescendants() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
}
