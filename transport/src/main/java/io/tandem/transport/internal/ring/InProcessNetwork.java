package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Receiver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Links between ranks that are threads of one JVM: rings in ordinary memory, with a semaphore for a doorbell. */
public final class InProcessNetwork implements Network {
    private final RingLink[] links;
    private final List<Endpoint> endpoints;
    private final Endpoint own;
    private final int rank;

    /** What a rank shows to the others. */
    private static final class Endpoint {
        final MemorySegment[] incoming;
        final SleepFlag asleep;
        final Semaphore doorbell = new Semaphore(0);
        /** The ranks that this one has left or dropped. */
        final AtomicIntegerArray hungUpOn;

        volatile boolean hasHungUp;

        Endpoint(int size) {
            hungUpOn = new AtomicIntegerArray(size);
            Arena arena = Arena.ofAuto();
            asleep = new SleepFlag(arena.allocate(Ring.LINE_BYTES, Ring.LINE_BYTES));
            incoming = new MemorySegment[size];
            for (int rank = 0; rank < size; rank++) {
                incoming[rank] = arena.allocate(Ring.bytesFor(size), Ring.LINE_BYTES);
            }
        }
    }

    private InProcessNetwork(int rank, List<Endpoint> endpoints) {
        this.endpoints = endpoints;
        this.rank = rank;
        own = endpoints.get(rank);
        links = new RingLink[endpoints.size()];
        for (int other = 0; other < links.length; other++) {
            Endpoint peer = endpoints.get(other);
            links[other] = new RingLink(
                    own.incoming[other], peer.incoming[rank], peer.asleep, peer.doorbell::release, null, null);
        }
    }

    /** Returns the networks of all ranks of a job. */
    public static List<Network> connect(int size) {
        List<Endpoint> endpoints =
                IntStream.range(0, size).mapToObj(_ -> new Endpoint(size)).toList();
        return IntStream.range(0, size)
                .<Network>mapToObj(rank -> new InProcessNetwork(rank, endpoints))
                .toList();
    }

    @Override
    public Link link(int rank) {
        return links[rank];
    }

    @Override
    public void listen(IntFunction<Receiver> receivers) {
        for (int rank = 0; rank < links.length; rank++) {
            links[rank].listen(receivers.apply(rank));
        }
    }

    @Override
    public int poll(int looks) {
        int work = RingLink.poll(links, looks);
        for (int peer = 0; peer < links.length; peer++) {
            Endpoint other = endpoints.get(peer);
            if (other.hasHungUp && other.hungUpOn.get(rank) != 0 && links[peer].end("it has left")) {
                work++;
            }
        }
        return work;
    }

    @Override
    public void sleep(long timeoutNs) {
        own.asleep.raise();
        try {
            for (RingLink link : links) {
                if (!link.prepareToSleep()) {
                    return;
                }
            }
            if (own.doorbell.tryAcquire(timeoutNs, TimeUnit.NANOSECONDS)) {
                own.doorbell.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            own.asleep.lower();
        }
    }

    @Override
    public void wakeUp() {
        own.doorbell.release();
    }

    @Override
    public void withdrawMemory() {
        // These links give peers no access to it.
    }

    @Override
    public void shutDown() {
        for (RingLink link : links) {
            link.listen(null);
        }
    }

    @Override
    public boolean isDrained() {
        return true;
    }

    @Override
    public void close() {
        for (int peer = 0; peer < links.length; peer++) {
            hangUpOn(peer);
        }
    }

    @Override
    public void drop(int peer) {
        hangUpOn(peer);
        links[peer].end("it was given up");
    }

    private void hangUpOn(int peer) {
        own.hungUpOn.set(peer, 1);
        own.hasHungUp = true;
        endpoints.get(peer).doorbell.release();
    }
}
