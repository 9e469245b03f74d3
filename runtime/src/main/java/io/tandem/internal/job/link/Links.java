package io.tandem.internal.job.link;

import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Sockets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A rank's means to reach other ranks, of any job. It opens no socket and starts no thread until it must. Safe from any thread. */
public final class Links implements Linker {
    /** Of two hosts that cannot reach each other, the later waits this long. It may hear by then that it is the one to go. */
    private static final long DEFERENCE_MS = 5000;

    private final LinkOwner job;
    private final Supplier<JoinSettings> settings;
    private final Queue<LinkNews> unheard = new ArrayDeque<>();
    private @Nullable Consumer<LinkNews> listener;
    private @Nullable Switchboard switchboard;
    private List<InetSocketAddress> invitation = List.of();
    private boolean invitesOtherHosts;
    private boolean closed;

    /** A job of one needs its settings, and so a secret, only if it meets another. */
    public Links(LinkOwner job, Supplier<JoinSettings> settings) {
        this.job = job;
        this.settings = settings;
    }

    /** Names who hears the news from now on, and gives it what has come so far. It must not block. */
    public synchronized void listen(Consumer<LinkNews> listener) {
        this.listener = listener;
        while (!unheard.isEmpty()) {
            listener.accept(unheard.remove());
        }
    }

    @Override
    public void call(int peer) {
        try {
            switchboard().call(peer);
        } catch (IOException e) {
            tell(LinkNews.lost(peer, Sockets.reason(e)));
        }
    }

    @Override
    public void stop() {
        Switchboard running = running();
        if (running != null) {
            running.hangUp();
        }
    }

    /** Returns whether so many ranks link all pairs as soon as they meet. */
    public boolean linksAllOf(int ranks) {
        return settings.get().linksAllOf(ranks);
    }

    /** Listens for ranks of other jobs from now on, and returns where. */
    public synchronized List<InetSocketAddress> invite(boolean otherHosts, int expectedCalls) throws IOException {
        if (invitation.isEmpty() || (otherHosts && !invitesOtherHosts)) {
            ServerSocketChannel socket = settings.get().listenForOtherJobs(otherHosts);
            switchboard().answerOn(socket, expectedCalls);
            invitation = Card.addressesOf(socket);
            invitesOtherHosts = otherHosts;
        }
        return invitation;
    }

    /** Opens a port for any job, or for one that the launcher will start. */
    public OpenPort openPort(boolean forSpawn) throws IOException {
        JoinSettings own = settings.get();
        return new OpenPort(
                own.listenForOtherJobs(!forSpawn || own.launcherHasOtherHosts()), own.security(), hostKey());
    }

    /** See {@link OpenPort#accept}. */
    public Line connect(String portName, Runnable meanwhile) throws IOException {
        return PortDialler.reach(PortName.parse(portName), settings.get(), hostKey(), meanwhile);
    }

    /** Takes over the listener for this job's own ranks. */
    public void answerOn(ServerSocketChannel socket, int expectedCalls) throws IOException {
        switchboard().answerOn(socket, expectedCalls);
    }

    private synchronized Switchboard switchboard() throws IOException {
        if (closed) {
            throw new IOException("the session is closed");
        }
        if (switchboard == null) {
            switchboard = new Switchboard(
                    this, job.directory(), job.rank(), settings.get().security());
            switchboard.start();
        }
        return switchboard;
    }

    public synchronized void tell(LinkNews news) {
        if (listener != null) {
            listener.accept(news);
        } else {
            unheard.add(news);
            notifyAll();
        }
    }

    /** Before anyone listens: removes and returns the next news of one of some peers, or null when time is up or the job has failed. */
    synchronized @Nullable LinkNews takeNewsOf(Set<Integer> peers, BooleanSupplier failed, Deadline deadline) {
        do {
            for (Iterator<LinkNews> all = unheard.iterator(); all.hasNext(); ) {
                LinkNews news = all.next();
                if (peers.contains(news.peer())) {
                    all.remove();
                    return news;
                }
            }
        } while (!failed.getAsBoolean() && deadline.waitOn(this));
        return null;
    }

    public synchronized void wake() {
        notifyAll();
    }

    void fellSilent(int peer, String cause) {
        Directory directory = job.directory();
        if (!job.survives() && !directory.isForeign(peer)) {
            job.reportLost(peer, cause);
            return;
        }
        boolean defers = job.survives()
                && (directory.isForeign(peer)
                        ? directory.identityOf(peer).compareTo(directory.identityOf(job.rank())) < 0
                        : directory.hostNumber(peer) < directory.hostNumber(job.rank()));
        CompletableFuture.delayedExecutor(defers ? DEFERENCE_MS : 0, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> {
                    tell(LinkNews.lost(peer, cause));
                    if (!directory.isForeign(peer)) {
                        job.reportDead(peer, cause);
                    }
                });
    }

    void broke(Throwable cause) {
        job.reportFailure("it cannot make or watch its links: " + cause);
    }

    public void close() {
        synchronized (this) {
            closed = true;
        }
        Switchboard running = running();
        if (running != null) {
            running.close();
        }
        listen(news -> Sockets.close(news.socket()));
    }

    private synchronized @Nullable Switchboard running() {
        return switchboard;
    }

    private long hostKey() {
        return job.directory().cardOf(job.rank()).hostKey();
    }
}
