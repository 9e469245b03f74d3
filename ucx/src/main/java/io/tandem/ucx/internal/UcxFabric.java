package io.tandem.ucx.internal;

import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Registrar;
import io.tandem.transport.internal.host.Fabric;
import io.tandem.transport.internal.tcp.TcpLink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One rank's links over UCX, and what they share.
 *
 * <p>In UCX's shared memory all senders to a worker write to one queue, and one that dies between taking a slot and filling
 * it blocks that queue for good. So a rank that survives gives each peer on its host a worker of its own.
 */
final class UcxFabric implements Fabric {
    private static final int MESSAGES_PER_POLL = 32;
    private static final long NEGOTIATION_NAP_NS = TimeUnit.MICROSECONDS.toNanos(200);

    /** Not every transport of UCX has an event for room to send, and nothing has one for the end of a grace. */
    private static final long BUSY_NAP_NS = TimeUnit.MILLISECONDS.toNanos(2);

    /** UCX may refuse to be armed for as long as a send waits for room. After so many refusals a rank naps instead. */
    private static final int REFUSALS_BEFORE_NAP = 256;

    final Staging staging;
    final Regions regions;

    private final Context context;
    private final boolean survives;
    private final IntPredicate sharesHost;
    private final Worker common;
    private final List<Worker> workers = new ArrayList<>();
    private final List<UcxLink> links = new ArrayList<>();
    private @Nullable UcxLink[] byPeer = new UcxLink[0];
    private @Nullable Watchman watchman;
    private int refusals;
    private boolean closed;

    UcxFabric(Context context, boolean survives, IntPredicate sharesHost) throws IOException {
        this.context = context;
        this.survives = survives;
        this.sharesHost = sharesHost;
        this.common = new Worker(context, null);
        workers.add(common);
        this.staging = new Staging(context);
        this.regions = new Regions(context);
    }

    @Override
    public Registrar registrar() {
        return regions;
    }

    @Override
    public Lift lift(int peer, TcpLink socket, Runnable whenQuiet) {
        Worker worker = common;
        String obstacle = null;
        if (survives && !closed && sharesHost.test(peer)) {
            try {
                worker = new Worker(context, common);
                workers.add(worker);
            } catch (IOException e) {
                obstacle = e.getMessage();
            }
        }
        UcxLink link = new UcxLink(this, worker, peer, socket, whenQuiet);
        if (peer >= byPeer.length) {
            byPeer = Arrays.copyOf(byPeer, 2 * peer + 1);
        }
        byPeer[peer] = link;
        links.add(link);
        if (closed) {
            link.release();
        }
        link.begin(obstacle);
        return link;
    }

    @Override
    public SortedMap<Integer, String> awaitLinks(long timeoutNs) {
        List<UcxLink> awaited = new ArrayList<>(links);
        long startNs = System.nanoTime();
        while (!awaited.isEmpty()
                && System.nanoTime() - startNs < timeoutNs
                && !Thread.currentThread().isInterrupted()) {
            if (progress() == 0) {
                LockSupport.parkNanos(NEGOTIATION_NAP_NS);
            }
            awaited.removeIf(link -> !link.negotiate());
        }
        SortedMap<Integer, String> obstacles = new TreeMap<>();
        for (UcxLink link : links) {
            if (!link.hasMoved()) {
                obstacles.put(link.peer, link.obstacle());
            }
        }
        return obstacles;
    }

    @Override
    public int poll() {
        if (closed) {
            return 0;
        }
        int work = progress() + deliver();
        for (int i = links.size() - 1; i >= 0; i--) {
            UcxLink link = links.get(i);
            work += link.isIdle() ? 0 : link.attend();
        }
        return work;
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // The peer that has to make room may need this core.
    public long prepareToSleep(long timeoutNs, Network sleeper) {
        if (closed) {
            return timeoutNs;
        }
        if (poll() > 0) {
            refusals = 0;
            return 0;
        }
        if (!arm()) {
            Thread.yield();
            return ++refusals < REFUSALS_BEFORE_NAP ? 0 : Math.min(timeoutNs, BUSY_NAP_NS);
        }
        refusals = 0;
        // UCX's own thread may have taken a message in since the poll.
        if (deliver() > 0) {
            return 0;
        }
        if (watchman == null) {
            watchman = new Watchman(common, sleeper);
            watchman.start();
        }
        watchman.watch();
        for (int i = 0; i < links.size(); i++) {
            if (!links.get(i).isIdle()) {
                return Math.min(timeoutNs, BUSY_NAP_NS);
            }
        }
        return timeoutNs;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        if (watchman != null) {
            watchman.dismiss();
        }
        links.forEach(UcxLink::release);
        workers.removeIf(this::closeIfOwn);
        boolean allClose = workers.size() == 1 && !common.mustStay;
        if (allClose) {
            common.close();
        }
        regions.close();
        staging.close();
        if (allClose) {
            context.close();
        }
    }

    /** A link has ended. */
    void forget(UcxLink link) {
        links.remove(link);
        byPeer[link.peer] = null;
        if (!closed && closeIfOwn(link.worker)) {
            workers.remove(link.worker);
        }
    }

    private boolean closeIfOwn(Worker worker) {
        boolean closes = !worker.equals(common) && !worker.mustStay;
        if (closes) {
            worker.close();
        }
        return closes;
    }

    private int progress() {
        int work = 0;
        for (int i = 0; i < workers.size(); i++) {
            work += workers.get(i).progress();
        }
        return work;
    }

    private boolean arm() {
        for (int i = 0; i < workers.size(); i++) {
            if (!workers.get(i).arm()) {
                return false;
            }
        }
        return true;
    }

    private int deliver() {
        int work = 0;
        for (int i = 0; i < workers.size(); i++) {
            work += deliver(workers.get(i));
        }
        return work;
    }

    /** Goes by the order of arrival, unless the oldest message is one that has to wait. */
    private int deliver(Worker worker) {
        int work = 0;
        for (int left = MESSAGES_PER_POLL; left > 0; left--) {
            int sender = worker.nextSender();
            if (sender == Worker.NOBODY) {
                break;
            }
            UcxLink link = sender >= 0 && sender < byPeer.length ? byPeer[sender] : null;
            int frames = link != null ? link.deliver() : worker.discard(sender) ? 1 : 0;
            if (frames == 0) {
                for (int i = 0; i < links.size(); i++) {
                    work += links.get(i).deliver();
                }
                break;
            }
            work += frames;
        }
        return work;
    }
}
