package io.tandem.ucx.internal;

import io.tandem.transport.internal.memory.CLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Loads libucp, once for the process. It reads its variables as it loads, so they are set before that. */
final class Library {
    private static final String FILE = "libucp.so.0";

    /** The oldest version that takes the handle of registered memory with each operation. */
    static final int MAJOR = 1;

    static final int MINOR = 13;

    /** The JVM lives on SIGSEGV and its kin, and a hang-up must end a rank. */
    private static final Map<String, String> REQUIRED = Map.of("UCX_ERROR_SIGNALS", "", "UCX_DEBUG_SIGNO", "0");

    /** A user's own values win over these. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            // The pool registers its memory itself. UCX's cache would patch mmap and munmap under the running JVM.
            Map.entry("UCX_MEM_EVENTS", "n"),
            Map.entry("UCX_MEM_MMAP_HOOK_MODE", "none"),
            Map.entry("UCX_MEMTYPE_CACHE", "n"),
            Map.entry("UCX_RCACHE_ENABLE", "n"),
            Map.entry("UCX_IB_REG_METHODS", "direct"),
            // Otherwise its shared memory is not used for endpoints that must outlive their peers.
            Map.entry("UCX_MM_ERROR_HANDLING", "y"),
            // Without a card, UCX may make reads and writes out of messages of these sizes. The first is under 64k.
            Map.entry("UCX_MM_SEG_SIZE", "48k"),
            Map.entry("UCX_TCP_TX_SEG_SIZE", "1m"),
            Map.entry("UCX_TCP_RX_SEG_SIZE", "1m"),
            // With segments so large, UCX's 512 at a time would take 25 MB of /dev/shm for each worker.
            Map.entry("UCX_MM_RX_BUFS_GROW", "128"),
            // Otherwise a chunk that arrives early takes a whole segment, of which UCX makes 128 at a time.
            Map.entry("UCX_RX_MPOOL_SIZES", "64,1kb,256kb"),
            // Standard output is the program's.
            Map.entry("UCX_LOG_FILE", "stderr"),
            // Each version and each choice of transports leaves some of the above unused.
            Map.entry("UCX_WARN_UNUSED_ENV_VARS", "n"));

    private static final Outcome OUTCOME = load();

    private record Outcome(@Nullable SymbolLookup symbols, String obstacle, int minor) {
        Outcome(String obstacle) {
            this(null, obstacle, 0);
        }
    }

    private Library() {}

    /** Comes before any use of {@link Ucp}. */
    static void require() throws IOException {
        if (OUTCOME.symbols == null) {
            throw new IOException(OUTCOME.obstacle);
        }
    }

    /** In 1.13 an assertion ends the process if an endpoint is closed, or times out, before its peer has first answered. */
    static boolean mustKeepUnansweredEndpoints() {
        return OUTCOME.minor == MINOR;
    }

    static MemorySegment function(String name) {
        return Objects.requireNonNull(OUTCOME.symbols).findOrThrow(name);
    }

    @SuppressWarnings("restricted") // UCX was asked for by name, or native access is on.
    private static Outcome load() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment setenv = CLibrary.findRequested("setenv");
            if (setenv == null || ValueLayout.ADDRESS.byteSize() != Long.BYTES) {
                return new Outcome("UCX needs 64-bit Linux");
            }
            REQUIRED.forEach((name, value) -> set(setenv, arena, name, value, true));
            DEFAULTS.forEach((name, value) -> set(setenv, arena, name, value, false));
            Outcome outcome = checkVersion(SymbolLookup.libraryLookup(FILE, Arena.global()), arena);
            if (outcome.minor == MINOR) {
                // A year. See mustKeepUnansweredEndpoints.
                set(setenv, arena, "UCX_UD_TIMEOUT", "31536000s", false);
            }
            return outcome;
        } catch (IllegalArgumentException missing) {
            return new Outcome("the library " + FILE + " was not found; install UCX (libucx0 on Debian and Ubuntu,"
                    + " ucx on Red Hat and conda-forge), or add its folder to LD_LIBRARY_PATH");
        } catch (IllegalCallerException denied) {
            return new Outcome("UCX needs the JVM option --enable-native-access=ALL-UNNAMED,"
                    + " or on the module path --enable-native-access=io.tandem.transport,io.tandem.ucx");
        }
    }

    private static void set(MemorySegment setenv, Arena arena, String name, String value, boolean replaces) {
        CLibrary.call(
                setenv,
                arena.allocateFrom(name).address(),
                arena.allocateFrom(value).address(),
                replaces ? 1 : 0,
                0,
                0,
                0);
    }

    private static Outcome checkVersion(SymbolLookup symbols, Arena arena) {
        MemorySegment parts = arena.allocate(ValueLayout.JAVA_INT, 3);
        long at = parts.address();
        CLibrary.call(symbols.findOrThrow("ucp_get_version"), at, at + Integer.BYTES, at + 2 * Integer.BYTES, 0, 0, 0);
        int[] version = parts.toArray(ValueLayout.JAVA_INT);
        return version[0] == MAJOR && version[1] >= MINOR
                ? new Outcome(symbols, "", version[1])
                : new Outcome("%s is UCX %d.%d, but %d.%d or later is needed"
                        .formatted(FILE, version[0], version[1], MAJOR, MINOR));
    }
}
