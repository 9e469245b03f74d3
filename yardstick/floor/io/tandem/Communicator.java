package io.tandem;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** A measuring stick, not a design: tag matching and a lock over shared memory, in as little code as runs Jobs. */
public final class Communicator {
    public static final int ANY_SOURCE = -1, ANY_TAG = -1;
    private static final int COLLECTIVE = -2, CELLS = 128, INLINE = 48, FRAGMENT = 16384, DATA = 262144;
    static final int RING = 128 + CELLS * 64 + DATA;
    private static final Request DONE = new Request(null, null, 0, 0);

    /** One direction: stamped 64-byte cells that need no clearing, then room for what does not fit a cell. */
    private static final class Ring {
        final ByteBuffer bytes;
        final LongBuffer longs;
        final IntBuffer ints;
        int cell, data, freedCell, freedData;
        Request first, last; // queued sends; or, on the reading side, the receive in progress

        Ring(ByteBuffer file, int index) {
            bytes = file.slice(index * RING, RING).order(ByteOrder.nativeOrder());
            longs = bytes.asLongBuffer();
            ints = bytes.asIntBuffer();
        }
    }

    private final int rank, size;
    private final boolean crowded;
    private final Ring[] out, in;
    private final AtomicInteger lock = new AtomicInteger();
    private final Request posted = new Request(null, null, 0, 0), early = new Request(null, null, 0, 0);
    private final long[] scratch = new long[FRAGMENT / 8];
    private int queued;

    Communicator(ByteBuffer file, int rank, int size, boolean crowded) {
        this.rank = rank;
        this.size = size;
        this.crowded = crowded;
        out = new Ring[size];
        in = new Ring[size];
        for (int peer = 0; peer < size; peer++) {
            out[peer] = new Ring(file, rank * size + peer);
            in[peer] = new Ring(file, peer * size + rank);
        }
        DONE.done = true;
    }

    public int rank() {
        return rank;
    }

    public int size() {
        return size;
    }

    public Request isend(Span span, int to, int tag) {
        enter();
        Request request = start(span, to, tag);
        leave();
        return request;
    }

    public Request irecv(Span span, int from, int tag) {
        enter();
        Request request = post(new Request(this, span, from, tag));
        leave();
        return request;
    }

    public void send(Span span, int to, int tag) {
        isend(span, to, tag).await();
    }

    public Status recv(Span span, int from, int tag) {
        Request request = irecv(span, from, tag);
        request.await();
        return new Status(request.peer, request.tag, request.total);
    }

    public Status probe(int from, int tag) {
        enter();
        for (int idle = 0; ; idle = poll(idle)) {
            for (Request each = early.next; each != null; each = each.next) {
                if (matches(from, tag, each.peer, each.tag)) {
                    leave();
                    return new Status(each.peer, each.tag, each.total);
                }
            }
        }
    }

    public void alltoall(Span from, Span to) {
        int[] counts = new int[size];
        java.util.Arrays.fill(counts, from.count() / size);
        ialltoallv(Blocks.of(from, counts), Blocks.of(to, counts)).await();
    }

    public Request ialltoallv(Blocks from, Blocks to) {
        Request all = new Request(this, null, 0, 0);
        all.parts = new Request[2 * size];
        enter();
        for (int i = 1; i < size; i++) {
            int peer = (rank + i) % size;
            all.parts[i] = post(new Request(this, to.block(peer), peer, COLLECTIVE));
            all.parts[size + i] = start(from.block(peer), peer, COLLECTIVE);
        }
        leave();
        from.block(rank).copyTo(to.block(rank));
        return all;
    }

    /** Recursive doubling, for powers of two. Long vectors are halved first. */
    public void allreduce(Span from, Span to, Reduction sum) {
        if (size == 2 && from.count() > 4096) {
            int half = from.count() / 2, rest = from.count() - half;
            int mine = rank * half, length = rank == 0 ? half : rest, theirs = half - mine;
            exchange(
                    from.slice(theirs, from.count() - length),
                    to.slice(mine, length),
                    from.slice(mine, length),
                    1 - rank);
            exchange(to.slice(mine, length), to.slice(theirs, from.count() - length), null, 1 - rank);
            return;
        }
        for (int bit = 1; bit < size; bit *= 2) {
            if (bit > 1) from = Span.of(((long[]) to.array()).clone());
            exchange(from, to, from, rank ^ bit);
        }
    }

    private void exchange(Span from, Span to, Span addend, int peer) {
        enter();
        Request send = start(from, peer, COLLECTIVE), receive = new Request(this, to, peer, COLLECTIVE);
        receive.addend = addend;
        post(receive);
        for (int idle = 0; !(send.done && receive.done); ) idle = poll(idle);
        leave();
    }

    void drive(Request request) {
        enter();
        for (int idle = 0; !request.done; ) idle = poll(idle);
        leave();
    }

    private void enter() {
        while (!lock.compareAndSet(0, 1)) Thread.onSpinWait();
    }

    private void leave() {
        lock.setRelease(0);
    }

    private static boolean matches(int from, int tag, int source, int sent) {
        return (from == source || from == ANY_SOURCE) && (tag == sent || tag == ANY_TAG && sent >= 0);
    }

    private Request start(Span span, int to, int tag) {
        Ring ring = out[to];
        if (ring.first == null && span.bytes() <= FRAGMENT && write(ring, span, 0, span.bytes(), tag)) return DONE;
        Request request = new Request(this, span, to, tag);
        if (ring.first == null) ring.first = request;
        else ring.last.next = request;
        ring.last = request;
        queued++;
        return request;
    }

    private boolean write(Ring ring, Span span, int offset, int length, int tag) {
        int data = ring.data, cell = 128 + ring.cell % CELLS * 64;
        if (length > INLINE) data = place(data, length);
        int end = length > INLINE ? data + (length + 63 & -64) : data;
        if (ring.cell - ring.freedCell >= CELLS || end - ring.freedData > DATA) {
            long freed = ring.bytes.getLong(0);
            VarHandle.acquireFence();
            ring.freedCell = (int) freed;
            ring.freedData = (int) (freed >> 32);
            if (ring.cell - ring.freedCell >= CELLS || end - ring.freedData > DATA) return false;
        }
        int at = length > INLINE ? RING - DATA + (data & DATA - 1) : cell + 16;
        if (span.array() instanceof long[] longs) ring.longs.put(at / 8, longs, span.offset() + offset / 8, length / 8);
        else ring.ints.put(at / 4, (int[]) span.array(), span.offset() + offset / 4, length / 4);
        ring.data = end;
        ring.bytes.putLong(cell + 8, (long) span.bytes() << 32 | length);
        VarHandle.releaseFence();
        ring.bytes.putLong(cell, (long) tag << 32 | ++ring.cell);
        return true;
    }

    private static int place(int data, int length) {
        return (data & DATA - 1) + length > DATA ? (data | DATA - 1) + 1 : data;
    }

    private Request post(Request request) {
        for (Request before = early; before.next != null; before = before.next) {
            Request arrival = before.next;
            if (matches(request.peer, request.tag, arrival.peer, arrival.tag)) {
                before.next = arrival.next;
                claim(request, arrival.peer, arrival.tag, arrival.total);
                deliver(request, LongBuffer.wrap((long[]) arrival.span.array()), arrival.moved);
                if (!arrival.done) in[arrival.peer].first = request;
                return request;
            }
        }
        append(posted, request);
        return request;
    }

    private static void deliver(Request request, LongBuffer held, int length) {
        Span span = request.span;
        if (span.array() instanceof long[] longs) {
            held.get(0, longs, span.offset(), length / 8);
            if (request.addend != null) add(longs, span.offset(), request, length / 8);
        } else {
            for (int i = 0; i < length / 4; i++)
                ((int[]) span.array())[span.offset() + i] = (int) (held.get(i / 2) >> i % 2 * 32);
        }
        request.moved = length;
        request.done = length == request.total;
    }

    private static void add(long[] from, int at, Request request, int count) {
        long[] to = (long[]) request.span.array(), addend = (long[]) request.addend.array();
        int first = request.span.offset() + request.moved / 8;
        for (int i = 0; i < count; i++) to[first + i] = from[at + i] + addend[first + i];
    }

    private static void claim(Request request, int source, int tag, int total) {
        if (total > request.span.bytes()) throw new IllegalStateException("truncated");
        request.peer = source;
        request.tag = tag;
        request.total = total;
    }

    private static void append(Request list, Request request) {
        while (list.next != null) list = list.next;
        list.next = request;
    }

    private int poll(int idle) {
        boolean moved = queued > 0 && flush();
        for (int peer = 0; peer < size; peer++) {
            Ring ring = in[peer];
            long head = ring.bytes.getLong(128 + ring.cell % CELLS * 64);
            VarHandle.acquireFence();
            if ((int) head == ring.cell + 1) {
                read(ring, peer, (int) (head >> 32));
                moved = true;
            }
        }
        if (moved) return 0;
        if (crowded || idle > 2000) Thread.yield();
        else Thread.onSpinWait();
        return idle + 1;
    }

    private boolean flush() {
        boolean moved = false;
        for (Ring ring : out) {
            Request send = ring.first;
            if (send == null) continue;
            int length = Math.min(FRAGMENT, send.span.bytes() - send.moved);
            if (!write(ring, send.span, send.moved, length, send.tag)) continue;
            moved = true;
            if ((send.moved += length) < send.span.bytes()) continue;
            ring.first = send.next;
            send.done = true;
            queued--;
        }
        return moved;
    }

    private void read(Ring ring, int source, int tag) {
        int cell = 128 + ring.cell % CELLS * 64, at = cell + 16;
        long lengths = ring.bytes.getLong(cell + 8);
        int length = (int) lengths;
        Request request = ring.first != null ? ring.first : match(source, tag, (int) (lengths >> 32));
        if (length > INLINE) {
            ring.data = place(ring.data, length);
            at = RING - DATA + (ring.data & DATA - 1);
            ring.data += length + 63 & -64;
        }
        Span span = request.span;
        if (request.addend != null) {
            ring.longs.get(at / 8, scratch, 0, length / 8);
            add(scratch, 0, request, length / 8);
        } else if (span.array() instanceof long[] longs) {
            ring.longs.get(at / 8, longs, span.offset() + request.moved / 8, (length + 7) / 8);
        } else {
            ring.ints.get(at / 4, (int[]) span.array(), span.offset() + request.moved / 4, length / 4);
        }
        request.done = (request.moved += length) == request.total;
        ring.first = request.done ? null : request;
        VarHandle.releaseFence();
        ring.bytes.putLong(0, (long) ring.data << 32 | ++ring.cell);
    }

    private Request match(int source, int tag, int total) {
        for (Request before = posted; before.next != null; before = before.next) {
            Request request = before.next;
            if (matches(request.peer, request.tag, source, tag)) {
                before.next = request.next;
                claim(request, source, tag, total);
                return request;
            }
        }
        Request arrival = new Request(this, Span.of(new long[(total + 7) / 8]), source, tag);
        arrival.total = total;
        append(early, arrival);
        return arrival;
    }
}
