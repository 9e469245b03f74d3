package io.tandem.internal.job;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.coordinator.Coordinator;
import io.tandem.internal.job.coordinator.Questions;
import io.tandem.internal.job.coordinator.Terms;
import io.tandem.internal.job.environment.Host;
import io.tandem.internal.job.environment.Starter;
import io.tandem.internal.job.environment.Threads;
import io.tandem.internal.job.link.Directory;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.link.LinkNews;
import io.tandem.internal.job.link.Links;
import io.tandem.internal.job.link.Mesh;
import io.tandem.internal.job.wire.Contact;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.NameAction;
import io.tandem.internal.job.wire.Roster;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.internal.news.Ranks;
import io.tandem.internal.news.SpawnOrder;
import io.tandem.transport.internal.host.Yama;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.stream.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One session's membership of a job that has a coordinator. */
final class Member implements Membership {
    private final JoinSettings settings;
    private final Lifeline lifeline;
    private final @Nullable Coordinator hosted;
    private final FirstFailure failure = new FirstFailure();
    private final Links links;
    private volatile @Nullable Map<Integer, SocketStream> sockets;
    private volatile @Nullable Directory directory;
    private volatile @Nullable Roster roster;
    private volatile @Nullable UnaryOperator<String> answerer;

    private final AtomicBoolean hasSaidGoodbye = new AtomicBoolean();

    Member(JoinSettings settings, Lifeline lifeline, @Nullable Coordinator hosted) {
        this.settings = settings;
        this.lifeline = lifeline;
        this.hosted = hosted;
        this.links = new Links(this, () -> settings);
    }

    /**
     * Returns when this rank has the links of its {@link Mesh}. If that cannot be, the whole job fails.
     *
     * @param chosen this host's address on the network that the user chose, if any
     */
    void join(@Nullable InetAddress chosen, Deadline deadline) throws JoinException {
        ServerSocketChannel listener = null;
        try {
            listener = listen(chosen);
            InetAddress address = chosen != null ? chosen : lifeline.welcome().own();
            apply(new Contact(address, listener == null ? 0 : listener.socket().getLocalPort()), deadline);
            if (!failure.hasHappened()) {
                connect(listener);
            }
        } catch (Mesh.UnreachableException e) {
            reportLost(e.peer, Sockets.reason(e));
            throw verdict();
        } catch (IOException e) {
            lifeline.reportFault(Kind.FAULT, "could not join: " + Sockets.reason(e), 1, false);
            throw verdict();
        } finally {
            if (sockets == null) {
                links.close();
                Sockets.close(listener);
            }
        }
        if (sockets == null) {
            throw verdict();
        }
    }

    /** Ranks call those below them, so the highest needs a port only if some links come later. */
    private @Nullable ServerSocketChannel listen(@Nullable InetAddress chosen) throws IOException {
        Dialler.Welcome welcome = lifeline.welcome();
        InetAddress address = chosen != null ? chosen : welcome.oneHost() ? welcome.own() : null;
        return rank() == size() - 1 && settings.linksAllOf(size()) ? null : Sockets.listen(address, settings.ports());
    }

    /** Returns with the roster or a failure. */
    private void apply(Contact contact, Deadline deadline) throws IOException {
        // Sessions that share a lifeline take turns, since the coordinator pairs them with others' in order.
        synchronized (lifeline.welcome()) {
            lifeline.attach(this);
            Packet join = Packet.of(Kind.JOIN).put(Host.identity(contact.address()));
            lifeline.send(contact.writeTo(join).put(Terms.of(settings)));
            if (!awaitRoster(deadline) && !Thread.currentThread().isInterrupted()) {
                lifeline.send(Packet.of(Kind.OUT_OF_TIME).put(settings.timeoutInWords()));
                awaitRoster(Deadline.inMs(Lifeline.VERDICT_MS));
            }
        }
        if (roster == null && !failure.hasHappened()) {
            boolean interrupted = Thread.currentThread().isInterrupted();
            throw new IOException(interrupted ? "it was interrupted" : "the coordinator does not answer");
        }
    }

    private synchronized boolean awaitRoster(Deadline deadline) {
        while (roster == null && !failure.hasHappened() && deadline.waitOn(this)) {}
        return roster != null || failure.hasHappened();
    }

    private void connect(@Nullable ServerSocketChannel listener) throws IOException {
        if (roster().spansHosts() && !settings.security().trustsNetwork) {
            Thread.ofPlatform().name("tandem-cipher").daemon().start(Tls::warmUpCipher);
        }
        if (!settings.onlyTcp() && Yama.admitsByName() && hasNeighbour()) {
            // Before any link is made, since a peer tries this rank's memory only once.
            Starter.ofThisJvm().ifPresent(Yama::admit);
        }
        if (listener != null) {
            links.answerOn(listener, 2 * size());
        }
        sockets = Mesh.connect(settings, directory(), links, failure::hasHappened);
        if (settings.linksAllOf(size())) {
            links.stop();
        }
    }

    private boolean hasNeighbour() {
        long own = roster().entries().get(rank()).hostKey();
        return roster().entries().stream()
                        .filter(entry -> entry.hostKey() == own)
                        .count()
                > 1;
    }

    private JoinException verdict() {
        String cause = awaitFailure();
        lifeline.detach(this);
        return new JoinException(cause);
    }

    /** The lifeline sees to it that a failure follows every report within seconds. */
    private String awaitFailure() {
        lifeline.attach(this); // It may not have applied yet, or may have left.
        return failure.await();
    }

    synchronized void introduce(Roster introduced) {
        if (roster == null) {
            directory = new Directory(introduced.cards(lifeline.welcome().coordinator()));
            roster = introduced;
            notifyAll();
        }
    }

    void fail(String message) {
        failure.announce(message);
        synchronized (this) {
            notifyAll();
        }
        links.wake();
    }

    void hearOfDeath(int rank) {
        links.tell(LinkNews.lost(rank, "it has died"));
    }

    @Nullable
    String answer(String question) {
        UnaryOperator<String> current = answerer;
        try {
            return current == null ? null : current.apply(question);
        } catch (RuntimeException e) {
            return "could not answer: " + e;
        }
    }

    @Override
    public int rank() {
        return settings.rank();
    }

    @Override
    public int size() {
        return settings.size();
    }

    @Override
    public String jobId() {
        return roster().jobId();
    }

    @Override
    public Directory directory() {
        return Objects.requireNonNull(directory);
    }

    @Override
    public boolean survives() {
        return settings.survives();
    }

    @Override
    public Map<Integer, SocketStream> sockets() {
        return Objects.requireNonNull(sockets);
    }

    @Override
    public Links links() {
        return links;
    }

    @Override
    public @Nullable String parentPort() {
        return jobId().contains("-") ? null : settings.parent();
    }

    @Override
    public CompletableFuture<String> spawn(SpawnOrder order) {
        return lifeline.request(Kind.SPAWN, order::writeTo);
    }

    @Override
    public CompletableFuture<String> name(NameAction action, String service, String port) {
        return lifeline.request(
                Kind.NAME, packet -> packet.put(action).put(service).put(port));
    }

    @Override
    public void onJobFailure(Consumer<String> listener) {
        failure.listen(listener);
    }

    @Override
    public void reportLost(int peer, String cause) {
        if (directory().isForeign(peer)) {
            lifeline.reportFault(Kind.FAULT, Ranks.lostForeigner(directory().nameOf(peer), cause), 1, true);
            return;
        }
        String fallback = settings.who() + " cannot reach " + roster().name(peer) + ": " + cause;
        lifeline.report(Packet.of(Kind.LOST).put(peer).put(cause), fallback);
    }

    @Override
    public void reportDead(int peer, String cause) {
        lifeline.send(Packet.of(Kind.ACCUSE).put(peer).put(cause));
    }

    @Override
    public void reportDying() {
        lifeline.send(Packet.of(Kind.DYING));
    }

    @Override
    public void reportFailure(String cause) {
        lifeline.reportFault(Kind.FAULT, Ranks.failed(cause), 1, false);
    }

    @Override
    public boolean awaitsExceptions() {
        return lifeline.isTied();
    }

    @Override
    public void announceException() {
        if (awaitsExceptions()) {
            lifeline.send(Packet.of(Kind.UNWINDING));
        }
    }

    @Override
    public void onQuestion(UnaryOperator<String> answerer) {
        this.answerer = answerer;
    }

    @Override
    public CompletableFuture<SortedMap<Integer, String>> ask(String question, Duration timeout) {
        return lifeline.request(Kind.ASK, packet -> packet.put(question).put((int) timeout.toMillis()))
                .orTimeout(2 * timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(_ -> "")
                .thenApply(Questions::answersIn);
    }

    @Override
    public void tell(String topic, byte[] data) {
        if (data.length > MAX_TOLD_BYTES) {
            throw new IllegalArgumentException(
                    topic + " has " + data.length + " bytes; at most " + MAX_TOLD_BYTES + " fit");
        }
        lifeline.send(Packet.of(Kind.TELL).put(topic).put(data));
        lifeline.flush();
    }

    @Override
    public void abort(int exitCode, boolean followOn) {
        lifeline.reportFault(Kind.ABORT, Ranks.aborted(exitCode), exitCode, followOn);
        while (lifeline.isTied()) {
            Thread.interrupted();
            LockSupport.park(this);
        }
        if (!lifeline.equals(Thread.currentThread())) {
            awaitFailure();
        }
    }

    /** Any other rank keeps its lifeline silent, because the kernel probes only a connection that has nothing to send. */
    @Override
    public void beginLeaving() {
        if (lifeline.isTied()) {
            sayGoodbye();
            lifeline.detach(this);
        } else if (hosted != null) {
            sayGoodbye();
        }
    }

    @Override
    public void leave() {
        links.close();
        sayGoodbye();
        lifeline.detach(this);
    }

    private void sayGoodbye() {
        if (hasSaidGoodbye.getAndSet(true)) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        lifeline.send(Packet.of(Kind.LEAVE));
        lifeline.flush();
        if (hosted != null && !failure.hasHappened()) {
            lifeline.awaitHostLeft();
            if (roster().spansHosts()) {
                // Only the coordinator would notice a host that falls silent.
                Threads.runBeforeExit("tandem-last-out", Duration.ZERO, hosted::awaitEnd);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private Roster roster() {
        return Objects.requireNonNull(roster);
    }
}
