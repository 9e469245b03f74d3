package io.tandem.internal.progress;

import io.tandem.transport.internal.QuietLogging;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.stream.Stream;
import net.openhft.affinity.Affinity;

/** Pins threads to cores. A class of its own, because loading the library takes a tenth of a second. */
final class Pinning {
    private static final String ALLOWED_LIST = "Cpus_allowed_list:";

    static {
        QuietLogging.ensure();
    }

    private Pinning() {}

    /** Confines the present thread, and those that it starts from now on, to these cores. */
    static void pinCurrentThread(BitSet cores) {
        Affinity.setAffinity(cores);
        if (!Affinity.getAffinity().equals(cores)) {
            throw new IllegalStateException("this system did not pin the thread to cores " + cores);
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
