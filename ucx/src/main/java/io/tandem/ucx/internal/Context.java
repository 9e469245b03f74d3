package io.tandem.ucx.internal;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.memory.CLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A ucp_context_h: the transports and cards that a rank has opened. Safe from any thread. */
final class Context {
    /** The handle of memory that is not registered. */
    static final long UNREGISTERED = 0;

    /** From this size on a message waits for its receive, and closing the endpoint ends that receive at any stage. */
    static final long SMALLEST_RENDEZVOUS_BYTES = 2L * Staging.PAYLOAD_BYTES;

    /** In ucp_params_t: the features, and mt_workers_shared, since the pool registers from its callers' threads. */
    private static final long FIELDS = 1 | 1 << 5;

    private static final long FEATURES_AT = 8;
    private static final long SHARED_AT = 48;

    /** Tagged messages, reads and writes, and wake-ups. */
    private static final long FEATURES = 1 | 1 << 1 | 1 << 4;

    /** In ucp_mem_map_params_t: the address and the length, which follow. */
    private static final long MAP_FIELDS = 1 | 1 << 1;

    final long handle;

    Context(boolean trustsNetwork) throws IOException {
        long config = Ucp.create("read its UCX_ variables", Ucp.CONFIG_READ, 0, 0);
        try (Arena arena = Arena.ofConfined()) {
            // A chunk of frames must leave without its receiver's help.
            modify(arena, config, "RNDV_THRESH", Long.toString(SMALLEST_RENDEZVOUS_BYTES));
            if (!trustsNetwork && System.getenv("UCX_NET_DEVICES") == null) {
                // UCX asks nobody who connects for proof.
                modify(arena, config, "NET_DEVICES", "lo");
            }
            MemorySegment parameters = Ucp.struct(arena);
            parameters.set(JAVA_LONG, 0, FIELDS);
            parameters.set(JAVA_LONG, FEATURES_AT, FEATURES);
            parameters.set(JAVA_INT, SHARED_AT, 1);
            MemorySegment made = arena.allocate(JAVA_LONG);
            Ucp.check(
                    "open the transports and devices that UCX_TLS and UCX_NET_DEVICES allow",
                    CLibrary.call(
                            Ucp.INIT_VERSION,
                            Library.MAJOR,
                            Library.MINOR,
                            parameters.address(),
                            config,
                            made.address(),
                            0));
            handle = made.get(JAVA_LONG, 0);
        } finally {
            Ucp.call(Ucp.CONFIG_RELEASE, config);
        }
    }

    /** Returns the handle of the memory, or {@link #UNREGISTERED} if the card refuses it. */
    long register(MemorySegment memory) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment parameters = Ucp.struct(arena);
            parameters.setAtIndex(JAVA_LONG, 0, MAP_FIELDS);
            parameters.setAtIndex(JAVA_LONG, 1, memory.address());
            parameters.setAtIndex(JAVA_LONG, 2, memory.byteSize());
            return Ucp.create("register memory", Ucp.MEM_MAP, handle, parameters.address());
        } catch (IOException noLockedMemory) {
            return UNREGISTERED;
        }
    }

    void deregister(long registration) {
        if (registration != UNREGISTERED) {
            Ucp.call(Ucp.MEM_UNMAP, handle, registration);
        }
    }

    /** Returns what a peer needs to reach registered memory. */
    byte[] keyOf(long registration) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(JAVA_LONG, 2);
            long at = buffer.address();
            Ucp.check("pack a key", CLibrary.call(Ucp.RKEY_PACK, handle, registration, at, at + Long.BYTES, 0, 0));
            byte[] key = Ucp.bytesOf(buffer);
            Ucp.call(Ucp.RKEY_BUFFER_RELEASE, buffer.get(JAVA_LONG, 0));
            return key;
        }
    }

    void close() {
        Ucp.call(Ucp.CLEANUP, handle);
    }

    private static void modify(Arena arena, long config, String name, String value) throws IOException {
        Ucp.check(
                "set " + name,
                Ucp.call(
                        Ucp.CONFIG_MODIFY,
                        config,
                        arena.allocateFrom(name).address(),
                        arena.allocateFrom(value).address()));
    }
}
