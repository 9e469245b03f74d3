package io.tandem.ucx.internal;

import io.tandem.transport.internal.memory.CLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The functions of libucp that are used. Handles and pointers are longs. The first field of each struct of parameters
 * says which others are set, so the offsets in ucp.h hold for all later versions.
 */
final class Ucp {
    static final int OK = 0;
    static final int IN_PROGRESS = 1;

    static final MemorySegment CONFIG_READ = Library.function("ucp_config_read");
    static final MemorySegment CONFIG_MODIFY = Library.function("ucp_config_modify");
    static final MemorySegment CONFIG_RELEASE = Library.function("ucp_config_release");
    static final MemorySegment INIT_VERSION = Library.function("ucp_init_version");
    static final MemorySegment CLEANUP = Library.function("ucp_cleanup");
    static final MemorySegment MEM_MAP = Library.function("ucp_mem_map");
    static final MemorySegment MEM_UNMAP = Library.function("ucp_mem_unmap");
    static final MemorySegment RKEY_PACK = Library.function("ucp_rkey_pack");
    static final MemorySegment RKEY_BUFFER_RELEASE = Library.function("ucp_rkey_buffer_release");
    static final MemorySegment RKEY_DESTROY = Library.function("ucp_rkey_destroy");
    static final MemorySegment WORKER_CREATE = Library.function("ucp_worker_create");
    static final MemorySegment WORKER_DESTROY = Library.function("ucp_worker_destroy");
    static final MemorySegment WORKER_GET_ADDRESS = Library.function("ucp_worker_get_address");
    static final MemorySegment WORKER_RELEASE_ADDRESS = Library.function("ucp_worker_release_address");
    static final MemorySegment WORKER_PROGRESS = Library.function("ucp_worker_progress");
    static final MemorySegment WORKER_GET_EFD = Library.function("ucp_worker_get_efd");
    static final MemorySegment WORKER_ARM = Library.function("ucp_worker_arm");
    static final MemorySegment WORKER_SIGNAL = Library.function("ucp_worker_signal");
    static final MemorySegment EP_CREATE = Library.function("ucp_ep_create");
    static final MemorySegment EP_RKEY_UNPACK = Library.function("ucp_ep_rkey_unpack");
    static final MemorySegment EP_FLUSH = Library.function("ucp_ep_flush_nbx");
    static final MemorySegment EP_CLOSE = Library.function("ucp_ep_close_nbx");
    static final MemorySegment EP_PRINT_INFO = Library.function("ucp_ep_print_info");
    static final MemorySegment TAG_SEND = Library.function("ucp_tag_send_nbx");
    static final MemorySegment TAG_RECV = Library.function("ucp_tag_recv_nbx");
    static final MemorySegment TAG_PROBE = Library.function("ucp_tag_probe_nb");
    static final MemorySegment TAG_MSG_RECV = Library.function("ucp_tag_msg_recv_nbx");
    static final MemorySegment PUT = Library.function("ucp_put_nbx");
    static final MemorySegment GET = Library.function("ucp_get_nbx");
    static final MemorySegment REQUEST_CANCEL = Library.function("ucp_request_cancel");

    private static final MemorySegment REQUEST_CHECK_STATUS = Library.function("ucp_request_check_status");
    private static final MemorySegment REQUEST_FREE = Library.function("ucp_request_free");
    private static final MemorySegment STATUS_STRING = Library.function("ucs_status_string");

    /** More than any struct of parameters takes. */
    private static final long STRUCT_BYTES = 512;

    private static final long LONGEST_TEXT_BYTES = 256;

    private Ucp() {}

    static long call(MemorySegment function, long a) {
        return CLibrary.call(function, a, 0, 0, 0, 0, 0);
    }

    static long call(MemorySegment function, long a, long b) {
        return CLibrary.call(function, a, b, 0, 0, 0, 0);
    }

    static long call(MemorySegment function, long a, long b, long c) {
        return CLibrary.call(function, a, b, c, 0, 0, 0);
    }

    /** Returns a struct that is all zeros. */
    static MemorySegment struct(Arena arena) {
        return arena.allocate(STRUCT_BYTES, Long.BYTES);
    }

    /** Calls a function whose third argument is where it puts a handle, and returns that. */
    static long create(String what, MemorySegment function, long a, long b) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handle = arena.allocate(ValueLayout.JAVA_LONG);
            check(what, call(function, a, b, handle.address()));
            return handle.get(ValueLayout.JAVA_LONG, 0);
        }
    }

    /** Takes what a function has returned as a ucs_status_t, which is one byte. */
    static void check(String what, long result) throws IOException {
        if ((byte) result != OK) {
            throw new IOException("UCX could not " + what + " (" + describe((byte) result) + ")");
        }
    }

    /**
     * Returns how an operation stands, and frees its request unless that is {@link #IN_PROGRESS}.
     *
     * @param request what starting it returned: zero if it was done at once, an error below zero, or a pointer
     */
    static int statusOf(long request) {
        if (request <= 0) {
            return (int) request;
        }
        int status = (byte) call(REQUEST_CHECK_STATUS, request);
        if (status != IN_PROGRESS) {
            call(REQUEST_FREE, request);
        }
        return status;
    }

    /** Has UCX free a request whenever it ends. */
    static void forget(long request) {
        if (request > 0) {
            call(REQUEST_FREE, request);
        }
    }

    static String describe(int status) {
        return at(call(STATUS_STRING, status), LONGEST_TEXT_BYTES).getString(0);
    }

    /** Copies out a buffer of UCX's, given a pointer to it and then its length. */
    static byte[] bytesOf(MemorySegment pointerAndLength) {
        long[] both = pointerAndLength.toArray(ValueLayout.JAVA_LONG);
        return at(both[0], both[1]).toArray(ValueLayout.JAVA_BYTE);
    }

    @SuppressWarnings("restricted") // The library is loaded, which took the same right.
    private static MemorySegment at(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }
}
