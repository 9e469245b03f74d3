package io.tandem.ucx.internal;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.memory.CLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A ucp_worker_h: where a rank's messages arrive, and what moves all its operations. One thread at a time may use it. */
final class Worker {
    static final long NO_MESSAGE = 0;
    static final int NOBODY = -1;

    /** In ucp_worker_params_t: the thread mode, which follows, and an epoll descriptor to report to. */
    private static final long HAS_THREAD_MODE = 1;

    private static final long HAS_DESCRIPTOR = 1 << 4;
    private static final long DESCRIPTOR_AT = 160;
    private static final int SERIALIZED = 1;

    /** In ucp_request_param_t. */
    private static final int HAS_FLAGS = 1 << 4;

    private static final int HAS_REGISTRATION = 1 << 8;
    private static final int FLAGS_AT = 4;
    private static final int REGISTRATION_AT = 64;
    private static final int PARAMETER_BYTES = 256;

    final long handle;
    final byte[] address;
    final int eventDescriptor;

    /** Whether it has an endpoint that cannot be closed. It is then left idle in place of being closed. */
    boolean mustStay;

    private final ByteBuffer parameters = scratch(PARAMETER_BYTES);
    private final long parametersAt = MemorySegment.ofBuffer(parameters).address();

    /** A ucp_tag_recv_info_t: the tag, and the length. */
    private final ByteBuffer found = scratch(2 * Long.BYTES);

    private final long foundAt = MemorySegment.ofBuffer(found).address();

    /** Its events make the descriptor of {@code first} readable, which must outlive it, or else one of its own. */
    Worker(Context context, @Nullable Worker first) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment wanted = Ucp.struct(arena);
            wanted.set(JAVA_LONG, 0, HAS_THREAD_MODE | (first == null ? 0 : HAS_DESCRIPTOR));
            wanted.set(JAVA_INT, DESCRIPTOR_AT, first == null ? 0 : first.eventDescriptor);
            wanted.set(JAVA_INT, Long.BYTES, SERIALIZED);
            handle = Ucp.create(
                    "make a worker; is `ulimit -l` too low?", Ucp.WORKER_CREATE, context.handle, wanted.address());
            try {
                MemorySegment result = arena.allocate(JAVA_LONG, 2);
                long at = result.address();
                if (first == null) {
                    Ucp.check("give an event descriptor", Ucp.call(Ucp.WORKER_GET_EFD, handle, at));
                }
                eventDescriptor = first == null ? result.get(JAVA_INT, 0) : first.eventDescriptor;
                Ucp.check("give its address", Ucp.call(Ucp.WORKER_GET_ADDRESS, handle, at, at + Long.BYTES));
                address = Ucp.bytesOf(result);
                Ucp.call(Ucp.WORKER_RELEASE_ADDRESS, handle, result.get(JAVA_LONG, 0));
            } catch (IOException e) {
                Ucp.call(Ucp.WORKER_DESTROY, handle);
                throw e;
            }
        }
    }

    /** Returns how much happened. Nothing calls back from here, but to note that an endpoint has failed. */
    int progress() {
        return (int) Ucp.call(Ucp.WORKER_PROGRESS, handle);
    }

    /** Returns whose is the oldest message that has arrived, or {@link #NOBODY}. */
    int nextSender() {
        return CLibrary.call(Ucp.TAG_PROBE, handle, 0, 0, 0, foundAt, 0) == NO_MESSAGE
                ? NOBODY
                : (int) found.getLong(0);
    }

    /** Returns a peer's oldest message, which must then be received, or {@link #NO_MESSAGE}. */
    long claim(int sender) {
        return CLibrary.call(Ucp.TAG_PROBE, handle, sender, -1, 1, foundAt, 0);
    }

    /** Returns the length of the message just claimed. */
    long claimedBytes() {
        return found.getLong(Long.BYTES);
    }

    /** Returns a request. A message that is longer than the room for it ends as an error. */
    long receive(long message, long target, long bytes) {
        return CLibrary.call(Ucp.TAG_MSG_RECV, handle, target, bytes, message, parametersFor(Context.UNREGISTERED), 0);
    }

    /** Drops a peer's oldest message, and returns whether there was one. */
    boolean discard(int sender) {
        long message = claim(sender);
        if (message != NO_MESSAGE) {
            Ucp.forget(receive(message, foundAt, 0));
        }
        return message != NO_MESSAGE;
    }

    /** Returns the parameters of the next operation, which works on this registered memory. */
    long parametersFor(long registration) {
        parameters.putInt(0, registration == Context.UNREGISTERED ? 0 : HAS_REGISTRATION);
        parameters.putLong(REGISTRATION_AT, registration);
        return parametersAt;
    }

    long parametersWith(int flags) {
        parameters.putInt(0, HAS_FLAGS).putInt(FLAGS_AT, flags);
        return parametersAt;
    }

    /** Has the next event make the descriptor readable. Returns false if there are events to be handled first. */
    boolean arm() {
        return (byte) Ucp.call(Ucp.WORKER_ARM, handle) == Ucp.OK;
    }

    /** Makes the descriptor readable. Safe from any thread. */
    void signal() {
        Ucp.call(Ucp.WORKER_SIGNAL, handle);
    }

    void close() {
        // UCX would warn of each.
        for (int sender = nextSender(); sender != NOBODY && discard(sender); sender = nextSender()) {}
        Ucp.call(Ucp.WORKER_DESTROY, handle);
    }

    private static ByteBuffer scratch(int bytes) {
        return Arena.ofAuto().allocate(bytes, Long.BYTES).asByteBuffer().order(ByteOrder.nativeOrder());
    }
}
