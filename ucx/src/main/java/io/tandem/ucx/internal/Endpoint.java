package io.tandem.ucx.internal;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.memory.CLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A ucp_ep_h: the way to one peer's worker. Each operation returns a request, for {@link #isDone}. */
final class Endpoint {
    /** In ucp_ep_params_t: the peer's address, the mode of handling errors, and the handler. */
    private static final long FIELDS = 1 | 1 << 1 | 1 << 2;

    private static final long ADDRESS_AT = 8;
    private static final long MODE_AT = 16;
    private static final long HANDLER_AT = 24;

    /** Every request ends, even if the peer dies. */
    private static final int PEER_MAY_FAIL = 1;

    private static final int CLOSE_BY_FORCE = 1;
    private static final int CANCELLED = -16;
    private static final long DESCRIPTION_BYTES = 4096;

    /** Added to a sender's number, in the tag of a message that holds no frames. */
    private static final long POURED = 1 << 30;

    /** Closing by force waits only for the card of this host. */
    private static final long LONGEST_CLOSE_NS = TimeUnit.SECONDS.toNanos(5);

    /** By their handles, for the one handler that all sessions share: each upcall costs code that is never freed. */
    private static final Map<Long, Endpoint> OPEN = new ConcurrentHashMap<>();

    private static final MemorySegment HANDLER = handler();

    private final Worker worker;
    private final long handle;
    private final int peer;
    private final long ownNumberThere;
    private volatile int error;
    private boolean answered;
    private long closedByNs;

    /** The peer tells its senders apart by {@code ownNumberThere}. */
    Endpoint(Worker worker, int peer, byte[] address, long ownNumberThere) throws IOException {
        this.worker = worker;
        this.peer = peer;
        this.ownNumberThere = ownNumberThere;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment parameters = Ucp.struct(arena);
            parameters.set(JAVA_LONG, 0, FIELDS);
            parameters.set(
                    JAVA_LONG,
                    ADDRESS_AT,
                    arena.allocateFrom(JAVA_BYTE, address).address());
            parameters.set(JAVA_INT, MODE_AT, PEER_MAY_FAIL);
            parameters.set(JAVA_LONG, HANDLER_AT, HANDLER.address());
            handle = Ucp.create("connect", Ucp.EP_CREATE, worker.handle, parameters.address());
        }
        OPEN.put(handle, this);
    }

    long send(long source, long bytes, long registration) {
        long request = CLibrary.call(
                Ucp.TAG_SEND, handle, source, bytes, ownNumberThere, worker.parametersFor(registration), 0);
        answered |= request == Ucp.OK;
        return request;
    }

    /** Returns whether UCX has chosen its transport tcp, which version 1.13 tells only in print. */
    boolean isTcp() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(DESCRIPTION_BYTES + 1);
            long file = Ucp.call(
                    libc("fmemopen"),
                    text.address(),
                    DESCRIPTION_BYTES,
                    arena.allocateFrom("w").address());
            if (file != 0) {
                Ucp.call(Ucp.EP_PRINT_INFO, handle, file);
                Ucp.call(libc("fclose"), file);
            }
            return text.getString(0).lines().anyMatch(line -> line.contains("lane[0]") && line.contains(":tcp/"));
        }
    }

    /** Sends memory as it lies, to a peer that has called {@link #expect}. Its owner hears from that peer when it is free. */
    void pour(long source, long bytes) {
        Ucp.forget(CLibrary.call(
                Ucp.TAG_SEND,
                handle,
                source,
                bytes,
                POURED | ownNumberThere,
                worker.parametersFor(Context.UNREGISTERED),
                0));
    }

    long expect(long target, long bytes) {
        return CLibrary.call(
                Ucp.TAG_RECV,
                worker.handle,
                target,
                bytes,
                POURED | peer,
                -1,
                worker.parametersFor(Context.UNREGISTERED));
    }

    /** A write is done when its source is free, which may be before it has arrived. */
    long copy(boolean writes, long local, long registration, long remote, long key, long bytes) {
        return CLibrary.call(
                writes ? Ucp.PUT : Ucp.GET, handle, local, bytes, remote, key, worker.parametersFor(registration));
    }

    /** Is done when the writes before it have arrived. */
    long flush() {
        return Ucp.call(Ucp.EP_FLUSH, handle, worker.parametersFor(Context.UNREGISTERED));
    }

    /** Returns whether a request has ended, well or not, and if so frees it. */
    boolean isDone(long request) {
        int status = Ucp.statusOf(request);
        if (status < 0) {
            fail(status);
        }
        answered |= status != Ucp.IN_PROGRESS;
        return status != Ucp.IN_PROGRESS;
    }

    long unpackKey(byte[] packed) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            return Ucp.create(
                    "use a peer's key",
                    Ucp.EP_RKEY_UNPACK,
                    handle,
                    arena.allocateFrom(JAVA_BYTE, packed).address());
        }
    }

    boolean hasFailed() {
        return error != Ucp.OK;
    }

    String describeFailure() {
        return "UCX reports \"" + Ucp.describe(error) + "\"";
    }

    /** Has all that is under way cancelled. The endpoint counts as failed from then on. */
    void close() {
        OPEN.remove(handle);
        boolean mustStay = !answered && !hasFailed() && Library.mustKeepUnansweredEndpoints();
        fail(CANCELLED);
        closedByNs = System.nanoTime() + (mustStay ? 0 : LONGEST_CLOSE_NS);
        if (mustStay) {
            worker.mustStay = true;
            return;
        }
        awaitEnd(Ucp.call(Ucp.EP_CLOSE, handle, worker.parametersWith(CLOSE_BY_FORCE)));
    }

    /** Comes after {@link #close}, and frees the request. Until UCX has cancelled it, a late answer may write to its memory. */
    void awaitEnd(long request) {
        if (request > 0) {
            // A receive that nothing has matched belongs to no endpoint.
            Ucp.call(Ucp.REQUEST_CANCEL, worker.handle, request);
        }
        while (Ucp.statusOf(request) == Ucp.IN_PROGRESS) {
            if (System.nanoTime() - closedByNs > 0) {
                Ucp.forget(request);
                return;
            }
            worker.progress();
        }
    }

    private static MemorySegment libc(String function) {
        return Objects.requireNonNull(CLibrary.findRequested(function));
    }

    private void fail(int status) {
        if (error == Ucp.OK) {
            error = status;
        }
    }

    @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // UCX calls it.
    private static void failed(long argument, long handle, byte status) {
        Endpoint endpoint = OPEN.get(handle);
        if (endpoint != null) {
            endpoint.fail(status);
        }
    }

    @SuppressWarnings("restricted") // The library is loaded, which took the same right.
    private static MemorySegment handler() {
        FunctionDescriptor shape = FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_BYTE);
        try {
            return Linker.nativeLinker()
                    .upcallStub(
                            MethodHandles.lookup().findStatic(Endpoint.class, "failed", shape.toMethodType()),
                            shape,
                            Arena.global());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
