package io.tandem.transport.internal.host;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import io.tandem.transport.internal.ring.RingLink;
import io.tandem.transport.internal.ring.SleepFlag;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.tcp.TcpLink;
import io.tandem.transport.internal.tcp.TcpLinks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rings to the ranks that share memory with this one, and TCP to the rest. A ring's pair keeps its socket too: a byte
 * on it wakes a sleeper, and its end reveals a death.
 */
public final class HostNetwork implements Network {
    /** How seldom a poll spends a system call on sockets that carry no data. */
    private static final int IDLE_POLLS_BETWEEN_SELECTS = 1 << 15;

    /** Keeps busy rings from starving the sockets. */
    private static final int BUSY_POLLS_BETWEEN_READS = 16;

    private static final long COPY_NS = 200_000;

    private final TcpLinks tcp = new TcpLinks();
    private final SharedMemory sharedMemory;
    private final @Nullable SleepFlag asleep;
    private final Link[] links;
    private final RingLink[] rings;
    private final List<TcpLink> dataSockets = new ArrayList<>();
    private final Map<Integer, TcpLink> doorbells = new HashMap<>();
    private int idlePolls;
    private int busyPolls;

    /** Takes over the sockets and the shared memory. */
    public HostNetwork(int rank, int size, IntFunction<SocketStream> sockets, SharedMemory sharedMemory) {
        this.sharedMemory = sharedMemory;
        RankFile own = sharedMemory.own();
        asleep = own == null ? null : own.sleepFlag();
        links = new Link[size];
        List<RingLink> allRings = new ArrayList<>();
        for (int peer = 0; peer < size; peer++) {
            links[peer] = peer == rank ? RingLink.toSelf() : connect(peer, tcp.adopt(sockets.apply(peer)));
            if (links[peer] instanceof RingLink ring) {
                allRings.add(ring);
            }
        }
        rings = allRings.toArray(new RingLink[0]);
    }

    private Link connect(int peer, TcpLink socket) {
        RingLink ring = sharedMemory.linkTo(peer, socket::poke);
        if (ring == null) {
            dataSockets.add(socket);
            return socket;
        }
        socket.listen(new DoorbellReceiver(ring, new Sink()));
        doorbells.put(peer, socket);
        return ring;
    }

    private record DoorbellReceiver(RingLink ring, Sink nowhere) implements Receiver {
        @Override
        public Sink beginFrame(Header header, int payloadBytes) {
            return nowhere;
        }

        @Override
        public void endFrame(Header header, int payloadBytes) {}

        @Override
        public void linkEnded(String cause) {
            ring.end(cause);
        }
    }

    @Override
    public Link link(int rank) {
        return links[rank];
    }

    @Override
    public void listen(IntFunction<Receiver> receivers) {
        for (int peer = 0; peer < links.length; peer++) {
            if (links[peer] instanceof RingLink ring) {
                ring.listen(receivers.apply(peer));
            } else {
                ((TcpLink) links[peer]).listen(receivers.apply(peer));
            }
        }
    }

    @Override
    public int poll(int looks) {
        if (dataSockets.isEmpty()) {
            int work = RingLink.poll(rings, looks);
            return work > 0 ? work : hearDoorbells();
        }
        int work = RingLink.poll(rings, 0);
        if (work == 0 || ++busyPolls % BUSY_POLLS_BETWEEN_READS == 0) {
            work += tcp.poll(dataSockets);
        }
        return work > 0 || doorbells.isEmpty() ? work : hearDoorbells();
    }

    /** A rank that never sleeps must still learn that a ring's peer has gone. */
    private int hearDoorbells() {
        return ++idlePolls % IDLE_POLLS_BETWEEN_SELECTS == 0 ? tcp.select(0) : 0;
    }

    @Override
    public void sleep(long timeoutNs) {
        if (asleep != null) {
            asleep.raise();
        }
        try {
            for (RingLink ring : rings) {
                if (!ring.prepareToSleep()) {
                    return;
                }
            }
            tcp.select(timeoutNs);
        } finally {
            if (asleep != null) {
                asleep.lower();
            }
        }
    }

    @Override
    public void wakeUp() {
        tcp.wakeUp();
    }

    /** A copy takes microseconds, unless its process is paused or has died. The end of its socket tells which. */
    @Override
    public void withdrawMemory() {
        for (Map.Entry<Integer, TcpLink> peer : doorbells.entrySet()) {
            TcpLink doorbell = peer.getValue();
            while (!sharedMemory.shutOut(peer.getKey()) && doorbell.isOpen()) {
                LockSupport.parkNanos(COPY_NS);
                doorbell.listen(null);
                tcp.poll(List.of(doorbell));
            }
        }
    }

    @Override
    public void shutDown() {
        for (RingLink ring : rings) {
            ring.listen(null);
        }
        for (TcpLink socket : dataSockets) {
            socket.shutDownOutput();
        }
        doorbells.values().forEach(TcpLink::shutDownOutput);
    }

    /** A socket closed while its peer still writes is reset, and the kernel then drops what it had yet to send. */
    @Override
    public boolean isDrained() {
        return dataSockets.stream().noneMatch(TcpLink::isOpen);
    }

    @Override
    public void close() {
        tcp.close();
        sharedMemory.close();
    }
}
