package io.tandem.internal.engine;

import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * What waits for room on one link. Control frames and small messages keep their order and go ahead of the fragments of
 * large payloads, which keep theirs. Each entry stands for a request of this rank or of the peer, which bounds them.
 */
public final class Outbox {
    /** Bounds a pump, so that a long payload cannot keep the engine from reading. */
    private static final int FRAGMENTS_PER_PUMP = 8;

    private static final int SPARE_ENTRIES = 128;

    private static final int LARGEST_BATCHED_BYTES = 8 * 1024;

    private final Engine engine;
    private final Peer peer;
    private final Header control = new Header();
    private final ArrayDeque<Entry> prompt = new ArrayDeque<>();
    private final ArrayDeque<Entry> bulk = new ArrayDeque<>();
    private final ArrayDeque<Entry> spares = new ArrayDeque<>();
    private final ArrayDeque<Departure> unflushed = new ArrayDeque<>();
    private Link link;
    private boolean needsFlush;
    private boolean listed;
    private boolean batching;
    private boolean ended;
    private long burstCycle = -1;

    private static final class Entry {
        final Header header = new Header();
        Payload data = Bytes.NONE;
        long offset;
        long end;

        @Nullable
        Departure listener;
    }

    Outbox(Engine engine, Peer peer, Link link) {
        this.engine = engine;
        this.peer = peer;
        this.link = link;
    }

    /** Queues a frame without a payload. */
    public void signal(int type, long first, long second, long third, @Nullable Departure listener) {
        send(control.set(type, first, second, third), Bytes.NONE, 0, 0, listener);
    }

    /** Queues a frame whose payload is at most {@link Link#eagerBytes}. It leaves before the engine is released. */
    public void send(Header header, Payload data, long offset, int length, @Nullable Departure listener) {
        if (!ended && prompt.isEmpty() && offer(header, data, offset, length)) {
            awaitFlush(listener);
            wantPump();
        } else {
            enqueue(prompt, header, data, offset, offset + length, listener);
        }
    }

    /** As {@link #send}, and pushes the frame out at once. */
    public void sendNow(Header header, Payload data, long offset, int length, Departure listener) {
        if (push(header, data, offset, length)) {
            afterFlush(listener);
        } else {
            send(header, data, offset, length, listener);
        }
    }

    /** Pushes a frame out, unless others wait before it or there is no room. It has left once {@link #isFlushed}. */
    public boolean push(Header header, Payload data, long offset, int length) {
        if (listed || ended || !offer(header, data, offset, length)) {
            return false;
        }
        if (link.flush()) {
            needsFlush = false;
        } else {
            wantPump();
        }
        return true;
    }

    public boolean isFlushed() {
        return !needsFlush;
    }

    /** Tells a listener when the frame that was just pushed has left. */
    public void afterFlush(Departure listener) {
        if (needsFlush) {
            unflushed.add(listener);
        } else {
            listener.departed(true);
        }
    }

    /** As {@link #sendNow}, but in a burst of small frames the later ones share a flush in the next duty cycle. */
    public void sendSoon(Header header, Payload data, long offset, int length, Departure listener) {
        boolean mayWait = !listed || batching;
        if (joinsBurst(length)) {
            send(header, data, offset, length, listener);
            batching = mayWait;
        } else {
            sendNow(header, data, offset, length, listener);
        }
    }

    /** Notes a send that its caller does not wait for. Returns whether it follows another, and had better share a flush. */
    public boolean joinsBurst(long length) {
        boolean follows = burstCycle == engine.cycle();
        burstCycle = engine.cycle();
        return follows && link.gainsFromBatching() && length <= LARGEST_BATCHED_BYTES;
    }

    /** Queues a range of any length, as frames that all carry this header. */
    public void stream(Header header, Payload data, long offset, long length, @Nullable Departure listener) {
        enqueue(bulk, header, data, offset, offset + length, listener);
    }

    void use(Link made) {
        link = made;
    }

    /** Moves what the link has room for, and returns how much that was. */
    int pump(boolean evenBatches) {
        if (ended || (batching && !evenBatches)) {
            return 0;
        }
        batching = false;
        int work = 0;
        while (!prompt.isEmpty() && offerNext(prompt, Integer.MAX_VALUE)) {
            work++;
        }
        for (int i = 0;
                i < FRAGMENTS_PER_PUMP
                        && prompt.isEmpty()
                        && !bulk.isEmpty()
                        && offerNext(bulk, link.fragmentBytes(bulk.element().data));
                i++) {
            work++;
        }
        if (needsFlush && link.flush()) {
            needsFlush = false;
            work++;
            // A listener may queue more, which this flush has not covered.
            for (int flushed = unflushed.size(); flushed > 0; flushed--) {
                unflushed.remove().departed(true);
            }
        }
        return work;
    }

    /** Returns whether the engine can stop pumping this outbox, and if so notes that it does. */
    boolean unlistIfIdle() {
        listed = !ended && (needsFlush || !prompt.isEmpty() || !bulk.isEmpty());
        return !listed;
    }

    /** The link has ended: drops all that waits, and all that comes later. */
    void end() {
        ended = true;
        while (!prompt.isEmpty() || !bulk.isEmpty()) {
            awaitFlush((prompt.isEmpty() ? bulk : prompt).remove().listener);
        }
        while (!unflushed.isEmpty()) {
            unflushed.remove().departed(false);
        }
    }

    private void enqueue(
            ArrayDeque<Entry> queue, Header header, Payload data, long offset, long end, @Nullable Departure listener) {
        if (ended) {
            if (listener != null) {
                listener.departed(false);
            }
            return;
        }
        Entry entry = spares.isEmpty() ? new Entry() : spares.pop();
        entry.header.set(header.type, header.first, header.second, header.third);
        entry.data = data;
        entry.offset = offset;
        entry.end = end;
        entry.listener = listener;
        queue.add(entry);
        wantPump();
        peer.connect();
    }

    private boolean offerNext(ArrayDeque<Entry> queue, int mostBytes) {
        Entry entry = queue.element();
        int length = (int) Math.min(entry.end - entry.offset, mostBytes);
        if (!offer(entry.header, entry.data, entry.offset, length)) {
            return false;
        }
        entry.offset += length;
        if (entry.offset == entry.end) {
            awaitFlush(queue.remove().listener);
            entry.data = Bytes.NONE;
            entry.listener = null;
            if (spares.size() < SPARE_ENTRIES) {
                spares.push(entry);
            }
        }
        return true;
    }

    private boolean offer(Header header, Payload data, long offset, int length) {
        if (!link.offer(header, data, offset, length)) {
            return false;
        }
        needsFlush = true;
        engine.traffic().add((long) Header.BYTES + length, 0);
        return true;
    }

    private void awaitFlush(@Nullable Departure listener) {
        if (listener != null) {
            unflushed.add(listener);
        }
    }

    private void wantPump() {
        batching = false;
        if (!listed) {
            listed = true;
            engine.pumpLater(this);
        }
    }
}
