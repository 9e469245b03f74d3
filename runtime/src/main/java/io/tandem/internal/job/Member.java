package io.tandem.internal.job;

import io.tandem.internal.job.Frame.Kind;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.stream.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    private volatile List<SocketStream> socketsToOthers = List.of();
    private volatile @Nullable Roster roster;
    private volatile @Nullable UnaryOperator<String> answerer;
    private volatile @Nullable Mesh mesh;
    private volatile @Nullable Sentinels sentinels;
    private final AtomicBoolean hasSaidGoodbye = new AtomicBoolean();

    Member(JoinSettings settings, Lifeline lifeline, @Nullable Coordinator hosted) {
        this.settings = settings;
        this.lifeline = lifeline;
        this.hosted = hosted;
    }

    /**
     * Returns when this rank is connected to every other. If that cannot be, the whole job fails.
     *
     * @param chosen this host's address on the network that the user chose, if any
     */
    void join(@Nullable InetAddress chosen, Deadline deadline) throws JoinException {
        try (ServerSocketChannel listener = listen(chosen)) {
            InetAddress address = chosen != null ? chosen : lifeline.welcome().own();
            apply(new Contact(address, listener == null ? 0 : listener.socket().getLocalPort()), deadline);
            if (!failure.hasHappened()) {
                connect(listener);
            }
        } catch (Mesh.UnreachableException e) {
            reportLost(e.peer, Sockets.reason(e));
            throw verdict();
        } catch (IOException e) {
            lifeline.reportFault("could not join: " + Sockets.reason(e), 1, false);
            throw verdict();
        }
        if (socketsToOthers.size() < size() - 1 || roster == null) {
            throw verdict();
        }
    }

    /** Ranks dial those below them, so the highest needs no port. */
    private @Nullable ServerSocketChannel listen(@Nullable InetAddress chosen) throws IOException {
        Dialler.Welcome welcome = lifeline.welcome();
        InetAddress address = chosen != null ? chosen : welcome.oneHost() ? welcome.own() : null;
        return rank() == size() - 1 ? null : Sockets.listen(address, settings.ports());
    }

    /** Returns with the roster or a failure. */
    private void apply(Contact contact, Deadline deadline) throws IOException {
        // Sessions that share a lifeline take turns, since the coordinator pairs them with others' in order.
        synchronized (lifeline.welcome()) {
            lifeline.attach(this);
            Frame join = Frame.of(Kind.JOIN).put(Host.identity(contact.address()));
            lifeline.send(contact.writeTo(join).put(settings.security().trustsNetwork));
            if (!awaitRoster(deadline) && !Thread.currentThread().isInterrupted()) {
                lifeline.send(Frame.of(Kind.OUT_OF_TIME).put(settings.timeoutInWords()));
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
        try (Mesh forming = new Mesh(settings, roster(), lifeline.welcome().coordinator())) {
            mesh = forming;
            if (roster().spansHosts() && !settings.security().trustsNetwork) {
                Thread.ofPlatform().name("tandem-cipher").daemon().start(Tls::warmUpCipher);
            }
            Mesh.Links links = failure.hasHappened() ? null : forming.connect(listener);
            if (links != null) {
                socketsToOthers = links.streams();
                watch(links.sentinels());
            }
        } finally {
            mesh = null;
        }
    }

    /** A link may run over another network than the lifelines do. */
    private void watch(Map<Integer, SocketChannel> idleSockets) throws IOException {
        if (!idleSockets.isEmpty()) {
            Sentinels watching = new Sentinels(this, idleSockets);
            watching.start();
            sentinels = watching;
        }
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
            roster = introduced;
            notifyAll();
        }
    }

    void fail(String message) {
        failure.announce(message);
        synchronized (this) {
            notifyAll();
        }
        Mesh forming = mesh;
        if (forming != null) {
            forming.cancel();
        }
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
    public String hostName(int rank) {
        return roster().entries().get(rank).host();
    }

    @Override
    public int hostNumber(int rank) {
        return roster().entries().get(rank).hostNumber();
    }

    @Override
    public SocketStream socketTo(int rank) {
        if (rank == rank()) {
            throw new IllegalArgumentException("Rank " + rank + " has no socket to itself");
        }
        return socketsToOthers.get(rank < rank() ? rank : rank - 1);
    }

    @Override
    public void onJobFailure(Consumer<String> listener) {
        failure.listen(listener);
    }

    @Override
    public void reportLost(int peer, String cause) {
        String fallback = settings.who() + " cannot reach " + roster().name(peer) + ": " + cause;
        lifeline.report(Frame.of(Kind.LOST).put(peer).put(cause), fallback);
    }

    @Override
    public void reportFailure(String cause) {
        lifeline.reportFault(Ranks.failed(cause), 1, false);
    }

    @Override
    public boolean awaitsExceptions() {
        return lifeline.isTied();
    }

    @Override
    public void announceException() {
        if (awaitsExceptions()) {
            lifeline.send(Frame.of(Kind.UNWINDING));
        }
    }

    @Override
    public void onQuestion(UnaryOperator<String> answerer) {
        this.answerer = answerer;
    }

    @Override
    public void tell(String topic, byte[] data) {
        if (data.length > MAX_TOLD_BYTES) {
            throw new IllegalArgumentException(
                    topic + " has " + data.length + " bytes; at most " + MAX_TOLD_BYTES + " fit");
        }
        lifeline.send(Frame.of(Kind.TELL).put(topic).put(data));
        lifeline.flush();
    }

    @Override
    public void abort(int exitCode, boolean followOn) {
        lifeline.reportFault(Ranks.aborted(exitCode), exitCode, followOn);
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
        Sentinels watching = sentinels;
        if (watching != null) {
            watching.close();
        }
        sayGoodbye();
        lifeline.detach(this);
    }

    private void sayGoodbye() {
        if (hasSaidGoodbye.getAndSet(true)) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        lifeline.send(Frame.of(Kind.LEAVE));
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
