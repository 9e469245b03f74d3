package io.tandem.transport.internal.host;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import io.tandem.transport.internal.ring.Ring;
import io.tandem.transport.internal.ring.RingLink;
import io.tandem.transport.internal.ring.SleepFlag;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.stream.TlsStream;
import io.tandem.transport.internal.tcp.TcpLink;
import io.tandem.transport.internal.tcp.TcpLinks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Rings to the ranks that share memory with this one, and TCP to the rest. A ring's pair keeps its socket too: a byte
 * on it wakes a sleeper, and its end reveals a death. Given a {@link Fabric}, links move from their sockets to that.
 */
public final class HostNetwork implements Network {
    /** How seldom a poll spends a system call on sockets that carry no data. */
    private static final int IDLE_POLLS_BETWEEN_SELECTS = 1 << 15;

    /** Keeps busy rings from starving the sockets. */
    private static final int BUSY_POLLS_BETWEEN_READS = 16;

    /** A poll of a fabric takes about as long as so many looks at memory. */
    private static final int LOOKS_PER_FABRIC_POLL = 8;

    private static final long COPY_NS = 200_000;

    private final SharedMemory sharedMemory;
    private final @Nullable SleepFlag asleep;
    private final Map<Integer, Link> links = new HashMap<>();
    private final RingLink[] rings;
    private final List<TcpLink> dataSockets = new ArrayList<>();
    private final Map<Integer, TcpLink> doorbells = new HashMap<>();
    private final @Nullable Fabric fabric;
    private final IntPredicate usesFabric;

    /** The sockets beneath the fabric's links. Each is also one of the data sockets, until its link has moved over. */
    private final Map<Integer, TcpLink> lifted = new HashMap<>();

    private final Semaphore alarm = new Semaphore(0);
    private @Nullable IntFunction<Receiver> receivers;

    /** A rank that is alone spares itself the start of Netty, and sleeps on {@link #alarm}. */
    private volatile @Nullable TcpLinks tcp;

    private int idlePolls;
    private int busyPolls;

    /** Takes over the sockets and the shared memory. */
    public HostNetwork(int rank, Map<Integer, SocketStream> sockets, SharedMemory sharedMemory) {
        this(rank, sockets, sharedMemory, null, _ -> false);
    }

    /** Takes over a fabric too, and offers it to some of the peers that share no memory with this rank. */
    public HostNetwork(
            int rank,
            Map<Integer, SocketStream> sockets,
            SharedMemory sharedMemory,
            @Nullable Fabric fabric,
            IntPredicate usesFabric) {
        this.sharedMemory = sharedMemory;
        this.fabric = fabric;
        this.usesFabric = usesFabric;
        RankFile own = sharedMemory.own();
        asleep = own == null ? null : own.sleepFlag();
        List<RingLink> allRings = new ArrayList<>();
        allRings.add(RingLink.toSelf(sockets.isEmpty() ? Ring.bytesFor(1) : Ring.smallestBytes()));
        links.put(rank, allRings.getFirst());
        for (Map.Entry<Integer, SocketStream> socket : sockets.entrySet()) {
            Link link = connect(socket.getKey(), socket.getValue());
            links.put(socket.getKey(), link);
            if (link instanceof RingLink ring) {
                allRings.add(ring);
            }
        }
        rings = allRings.toArray(new RingLink[0]);
    }

    /** Takes over the socket to a further peer, after {@link #listen}. */
    public void adopt(int peer, SocketStream socket) {
        lifted.values().removeIf(old -> !old.isOpen());
        links.entrySet()
                .removeIf(old -> old.getValue() instanceof TcpLink plain
                        ? !plain.isOpen()
                        : old.getValue() instanceof Fabric.Lift && !lifted.containsKey(old.getKey()));
        dataSockets.removeIf(old -> !old.isOpen());
        Link link = carryData(peer, socket, tcp().adopt(socket));
        listen(link, Objects.requireNonNull(receivers).apply(peer));
        links.put(peer, link);
    }

    private TcpLinks tcp() {
        TcpLinks made = tcp;
        if (made == null) {
            made = new TcpLinks();
            tcp = made;
            // In place of a wake-up that went to the alarm.
            made.wakeUp();
        }
        return made;
    }

    private Link connect(int peer, SocketStream stream) {
        TcpLink socket = tcp().adopt(stream);
        RingLink ring = sharedMemory.linkTo(peer, socket::poke);
        if (ring == null) {
            return carryData(peer, stream, socket);
        }
        socket.listen(new DoorbellReceiver(ring, new Sink()));
        doorbells.put(peer, socket);
        return ring;
    }

    /** A fabric does not encrypt, so it gets no pair of which either rank has asked for that. */
    private Link carryData(int peer, SocketStream stream, TcpLink socket) {
        dataSockets.add(socket);
        if (fabric == null || stream instanceof TlsStream || !usesFabric.test(peer)) {
            return socket;
        }
        lifted.put(peer, socket);
        return fabric.lift(peer, socket, () -> dataSockets.remove(socket));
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
    public @Nullable Link link(int peer) {
        return links.get(peer);
    }

    @Override
    public int eagerBytesOfNewLinks() {
        return TcpLink.EAGER_BYTES;
    }

    /** A peer on this host may be copying to this rank's memory. It hangs up only when it has stopped. */
    @Override
    public void drop(int peer) {
        TcpLink doorbell = doorbells.get(peer);
        if (doorbell != null) {
            doorbell.shutDownOutput();
        } else if (lifted.containsKey(peer)) {
            lifted.get(peer).close();
        } else if (links.get(peer) instanceof TcpLink socket) {
            socket.close();
        }
    }

    @Override
    public void lookForEnds() {
        if (hasQuietSockets()) {
            tcp().select(0);
        }
    }

    @Override
    public void listen(IntFunction<Receiver> receivers) {
        this.receivers = receivers;
        for (Map.Entry<Integer, Link> link : links.entrySet()) {
            listen(link.getValue(), receivers.apply(link.getKey()));
        }
    }

    private static void listen(Link link, Receiver receiver) {
        if (link instanceof RingLink ring) {
            ring.listen(receiver);
        } else if (link instanceof TcpLink socket) {
            socket.listen(receiver);
        } else {
            ((Fabric.Lift) link).listen(receiver);
        }
    }

    @Override
    public int poll(int looks) {
        if (dataSockets.isEmpty()) {
            int work = fabric == null ? RingLink.poll(rings, looks) : pollWith(fabric, looks);
            return work > 0 ? work : hearDoorbells();
        }
        int work = fabric == null ? RingLink.poll(rings, 0) : pollWith(fabric, 0);
        if (work == 0 || ++busyPolls % BUSY_POLLS_BETWEEN_READS == 0) {
            work += tcp().poll(dataSockets);
        }
        return work > 0 ? work : hearDoorbells();
    }

    private int pollWith(Fabric present, int looks) {
        for (int left = looks; ; left -= LOOKS_PER_FABRIC_POLL) {
            int work = RingLink.poll(rings, 0) + present.poll();
            if (work > 0 || left <= 0) {
                return work;
            }
        }
    }

    private boolean hasQuietSockets() {
        return !doorbells.isEmpty() || !lifted.isEmpty();
    }

    /** A rank that never sleeps must still learn that a ring's peer has gone. */
    private int hearDoorbells() {
        return ++idlePolls % IDLE_POLLS_BETWEEN_SELECTS == 0 && hasQuietSockets() ? tcp().select(0) : 0;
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
            if (tcp != null) {
                tcp().select(fabric == null ? timeoutNs : fabric.prepareToSleep(timeoutNs, this));
            } else if (alarm.tryAcquire(timeoutNs, TimeUnit.NANOSECONDS)) {
                alarm.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (asleep != null) {
                asleep.lower();
            }
        }
    }

    @Override
    public void wakeUp() {
        if (tcp != null) {
            tcp().wakeUp();
        } else {
            alarm.release();
        }
    }

    /** A copy takes microseconds, unless its process is paused or has died. The end of its socket tells which. */
    @Override
    public void withdrawMemory() {
        for (Map.Entry<Integer, TcpLink> peer : doorbells.entrySet()) {
            TcpLink doorbell = peer.getValue();
            while (!sharedMemory.shutOut(peer.getKey()) && doorbell.isOpen()) {
                LockSupport.parkNanos(COPY_NS);
                doorbell.listen(null);
                tcp().poll(List.of(doorbell));
            }
        }
    }

    @Override
    public void stopCopies() {
        if (fabric != null) {
            fabric.close();
        }
    }

    @Override
    public void shutDown() {
        for (RingLink ring : rings) {
            ring.listen(null);
        }
        for (Link link : List.copyOf(links.values())) {
            if (link instanceof TcpLink socket) {
                socket.shutDownOutput();
            } else if (fabric != null && link instanceof Fabric.Lift lift) {
                lift.shutDownOutput();
            }
        }
        doorbells.values().forEach(TcpLink::shutDownOutput);
    }

    /** A socket closed while its peer still writes is reset, and the kernel then drops what it had yet to send. */
    @Override
    public boolean isDrained() {
        return dataSockets.stream().noneMatch(TcpLink::isOpen)
                && lifted.values().stream().noneMatch(TcpLink::isOpen);
    }

    @Override
    public void close() {
        stopCopies();
        if (tcp != null) {
            tcp().close();
        }
        sharedMemory.close();
    }
}
