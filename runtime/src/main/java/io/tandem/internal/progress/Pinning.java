package io.tandem.internal.progress;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.memory.CLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.stream.Stream;

/** Pins threads to cores. */
final class Pinning {
    private static final String ALLOWED_LIST = "Cpus_allowed_list:";
    private static final int THIS_THREAD = 0;

    private Pinning() {}

    /** Confines the present thread, and those that it starts from now on, to this core. */
    static void pinCurrentThread(int core) {
        MemorySegment setAffinity = CLibrary.findRequested("sched_setaffinity");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mask = arena.allocate(JAVA_LONG, core / Long.SIZE + 1);
            mask.setAtIndex(JAVA_LONG, core / Long.SIZE, 1L << (core % Long.SIZE));
            if (setAffinity == null
                    || (int) CLibrary.call(setAffinity, THIS_THREAD, mask.byteSize(), mask.address(), 0, 0, 0) != 0) {
                throw new IllegalStateException("this system did not pin the thread to core " + core);
            }
        }
    }

    static void requireAllowed(int core) {
        BitSet allowed = allowedCores();
        if (core < 0 || !allowed.get(core)) {
            throw new IllegalArgumentException(
                    "cannot pin the dedicated thread to core " + core + ": this process may use only " + allowed);
        }
    }

    /** The process's cores, not the thread's: the launcher keeps the main thread off the very core asked for. */
    private static BitSet allowedCores() {
        BitSet cores = new BitSet();
        try (Stream<String> status = Files.lines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1)) {
            status.filter(line -> line.startsWith(ALLOWED_LIST))
                    .flatMap(line -> Stream.of(
                            line.substring(ALLOWED_LIST.length()).strip().split(",")))
                    .map(range -> range.split("-"))
                    .forEach(ends -> cores.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1));
        } catch (IOException e) {
            throw new IllegalArgumentException("pinning a thread needs Linux", e);
        }
        return cores;
    }
}
