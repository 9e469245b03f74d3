package io.tandem.ucx.internal;

import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The RDMA reads and writes to one peer. A copy is cut into pieces at the ends of regions, or into staging chunks if this
 * rank's side is not registered, and several pieces are in flight. The key of a region is asked for at its first use.
 *
 * <p>UCX's transport tcp makes a read out of messages, with a copy at each end. So there a long read into the pool asks the
 * peer to send the data instead, which spares the peer its copy.
 */
final class Copies implements PeerMemory.Far {
    private static final int MOST_IN_FLIGHT = 8;

    /** Bounds the time for which frames wait behind a piece. */
    private static final long LARGEST_PIECE_BYTES = 4 * 1024 * 1024;

    /** Nobody says when a region is gone, so the keys are dropped once there are so many. */
    private static final int MOST_KEYS = 1024;

    private final Endpoint endpoint;
    private final Regions regions;
    private final Staging staging;
    private final Consumer<Note> say;
    private final boolean asksForData;
    private final NavigableMap<Long, Key> keys = new TreeMap<>();
    private final ArrayDeque<Copy> waiting = new ArrayDeque<>();
    private final ArrayDeque<Piece> inFlight = new ArrayDeque<>();

    /** The writes that have left. The oldest {@link #flushing} of them have arrived when {@link #flush} is done. */
    private final ArrayDeque<Copy> written = new ArrayDeque<>();

    private int flushing;
    private long flush;
    private boolean awaitsKey;

    private record Key(long address, long end, long pointer, long handle) {}

    private record Piece(Copy copy, long request, Staging.@Nullable Chunk chunk, long start, long bytes) {
        boolean isLast() {
            return start + bytes == copy.length;
        }
    }

    private static final class Copy {
        final boolean writes;
        final long address;
        final Payload local;
        final long offset;
        final long length;
        final Listener listener;
        long localAddress;
        long issued;

        Copy(boolean writes, long address, Payload local, long offset, long length, Listener listener) {
            this.writes = writes;
            this.address = address;
            this.local = local;
            this.offset = offset;
            this.length = length;
            this.listener = listener;
        }
    }

    Copies(Endpoint endpoint, Regions regions, Staging staging, Consumer<Note> say) {
        this.endpoint = endpoint;
        this.regions = regions;
        this.staging = staging;
        this.say = say;
        asksForData = endpoint.isTcp();
    }

    @Override
    public long addressOf(Payload data) {
        return regions.addressOf(data);
    }

    @Override
    public void copy(boolean writes, long address, Payload local, long offset, long length, Listener listener) {
        Copy copy = new Copy(writes, address, local, offset, length, listener);
        copy.localAddress = regions.addressOf(local);
        waiting.add(copy);
        issue();
    }

    /** The peer has answered. */
    void addKey(long address, long pointer, long bytes, byte[] packed) throws IOException {
        if (keys.size() >= MOST_KEYS && inFlight.isEmpty()) {
            dropKeys();
        }
        keys.put(address, new Key(address, address + bytes, pointer, endpoint.unpackKey(packed)));
        awaitsKey = false;
    }

    boolean isIdle() {
        return waiting.isEmpty() && inFlight.isEmpty() && written.isEmpty();
    }

    /** Tells of the copies that have ended, starts more, and returns how much happened. */
    int advance() {
        int work = 0;
        for (; !inFlight.isEmpty() && !endpoint.hasFailed() && endpoint.isDone(inFlight.element().request); work++) {
            retire(inFlight.remove());
        }
        if (flushing == 0 && !written.isEmpty() && !endpoint.hasFailed()) {
            flushing = written.size();
            flush = endpoint.flush();
            work++;
        }
        if (flushing > 0 && endpoint.isDone(flush)) {
            flush = Ucp.OK;
            for (; flushing > 0 && !endpoint.hasFailed(); flushing--, work++) {
                written.remove().listener.copyEnded(true);
            }
        }
        return work + issue();
    }

    /** Comes after the endpoint's end. */
    void close() {
        endpoint.awaitEnd(flush);
        flush = Ucp.OK;
        for (Piece piece : inFlight) {
            endpoint.awaitEnd(piece.request);
            if (piece.chunk != null) {
                staging.giveBack(piece.chunk);
            }
            if (piece.isLast()) {
                written.add(piece.copy);
            }
        }
        inFlight.clear();
        dropKeys();
    }

    /** After {@link #close}: tells of the copies that were left. */
    void failAll() {
        while (!written.isEmpty() || !waiting.isEmpty()) {
            (written.isEmpty() ? waiting : written).remove().listener.copyEnded(false);
        }
    }

    private int issue() {
        int count = 0;
        for (; !waiting.isEmpty() && inFlight.size() < MOST_IN_FLIGHT && !awaitsKey && !endpoint.hasFailed(); count++) {
            Copy copy = waiting.element();
            long address = copy.address + copy.issued;
            Map.Entry<Long, Key> floor = keys.floorEntry(address);
            if (floor == null || address >= floor.getValue().end) {
                awaitsKey = true;
                say.accept(Note.of(Note.Kind.KEY_WANTED, address, 0));
            } else {
                inFlight.add(nextPiece(copy, address, floor.getValue()));
                copy.issued += inFlight.getLast().bytes;
                if (copy.issued == copy.length) {
                    waiting.remove();
                }
            }
        }
        return count;
    }

    private Piece nextPiece(Copy copy, long address, Key key) {
        long remote = key.pointer + address - key.address;
        long bytes = Math.min(copy.length - copy.issued, key.end - address);
        if (copy.localAddress != NO_ADDRESS) {
            long local = copy.localAddress + copy.offset + copy.issued;
            Regions.Region region = Objects.requireNonNull(regions.at(local));
            bytes = Math.min(Math.min(bytes, region.end() - local), LARGEST_PIECE_BYTES);
            long pointer = region.pointer() + local - region.address();
            long request;
            if (asksForData && !copy.writes && bytes >= Context.SMALLEST_RENDEZVOUS_BYTES) {
                request = endpoint.expect(pointer, bytes);
                say.accept(Note.of(Note.Kind.DATA_WANTED, address, bytes));
            } else {
                request = endpoint.copy(copy.writes, pointer, region.registration(), remote, key.handle, bytes);
            }
            return new Piece(copy, request, null, copy.issued, bytes);
        }
        bytes = Math.min(bytes, Staging.PAYLOAD_BYTES);
        Staging.Chunk chunk = staging.take();
        if (copy.writes) {
            copy.local.pack(copy.offset + copy.issued, chunk.memory, 0, bytes);
        }
        long request = endpoint.copy(copy.writes, chunk.address, chunk.registration, remote, key.handle, bytes);
        return new Piece(copy, request, chunk, copy.issued, bytes);
    }

    private void retire(Piece piece) {
        Copy copy = piece.copy;
        boolean fetched = !copy.writes && !endpoint.hasFailed();
        if (piece.chunk != null) {
            if (fetched) {
                copy.local.unpack(copy.offset + piece.start, piece.chunk.memory, 0, piece.bytes);
            }
            staging.giveBack(piece.chunk);
        }
        if (piece.isLast() && fetched) {
            copy.listener.copyEnded(true);
        } else if (piece.isLast()) {
            written.add(copy);
        }
    }

    private void dropKeys() {
        keys.values().forEach(key -> Ucp.call(Ucp.RKEY_DESTROY, key.handle));
        keys.clear();
    }
}
