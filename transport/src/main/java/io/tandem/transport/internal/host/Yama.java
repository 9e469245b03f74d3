package io.tandem.transport.internal.host;

import io.tandem.transport.internal.memory.CLibrary;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;

/** Linux's module that keeps one user's processes from debugging each other, and so from {@link ProcessMemory}. */
public final class Yama {
    private static final long PR_SET_PTRACER = 0x59616d61;

    private Yama() {}

    /** Returns whether {@link #admit} matters. Scope 0 admits all of the user's processes, and 2 and 3 ignore it. */
    public static boolean admitsByName() {
        try (InputStream scope = new FileInputStream("/proc/sys/kernel/yama/ptrace_scope")) {
            return scope.read() == '1';
        } catch (IOException noYama) {
            return false;
        }
    }

    /**
     * Opens this process to one other and its descendants, in place of any named before. If that fails, peers find its
     * memory out of reach and use the ring.
     */
    public static void admit(ProcessHandle ancestor) {
        MemorySegment prctl = CLibrary.find("prctl");
        if (prctl != null) {
            CLibrary.call(prctl, PR_SET_PTRACER, ancestor.pid(), 0, 0, 0, 0);
        }
    }
}
