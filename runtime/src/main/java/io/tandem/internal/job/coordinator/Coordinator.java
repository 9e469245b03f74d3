package io.tandem.internal.job.coordinator;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.coordinator.Registry.Hosting;
import io.tandem.internal.job.environment.Endpoint;
import io.tandem.internal.job.environment.Place;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.job.environment.Threads;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.proof.Doorway;
import io.tandem.internal.job.proof.Handshake;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Connection;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.NameAction;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.JobListener;
import io.tandem.internal.news.SpawnOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Introduces a job's ranks to each other and announces its first failure. The launcher hosts it, or else rank 0. One
 * daemon thread serves the sockets and applies the rules of {@link Registry}; these methods are safe from any thread.
 */
public final class Coordinator implements AutoCloseable {
    private static final int PACKETS_PER_TURN = 16;

    private record Attachment(Connection connection, Caller caller) {}

    private final String jobId = HexFormat.of().formatHex(Security.randomBytes(8));
    private final int size;
    private final Security security;
    private final int port;
    private final Selector selector;
    private final Doorway doorway;
    private final Registry registry;
    private final JobListener listener;
    private final Names names;
    private final Queue<Runnable> commands = new ArrayDeque<>();
    private final Thread thread = new Server();
    private boolean closed;

    /** Listens on every interface if {@code address} is null. */
    public Coordinator(
            int size,
            Security security,
            Hosting hosting,
            @Nullable InetAddress address,
            PortRange ports,
            JobListener listener)
            throws IOException {
        if (size < 1 || size > Place.MAX_RANKS) {
            throw new IllegalArgumentException("A job has 1 to " + Place.MAX_RANKS + " ranks, not " + size);
        }
        this.size = size;
        this.security = security;
        this.listener = listener;
        this.names = new Names(security.secret);
        ServerSocketChannel socket = Sockets.listen(address, ports);
        try {
            port = socket.socket().getLocalPort();
            selector = Selector.open();
            doorway = new Doorway(socket, selector, security, Handshake.COORDINATOR, size);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
        registry = new Registry(jobId, size, hosting, address != null, new Entrance(), listener);
        thread.start();
    }

    /** Listens on loopback alone if the job has one host. */
    public static Coordinator start(
            int size, Security security, Hosting hosting, boolean oneHost, PortRange ports, JobListener listener) {
        try {
            InetAddress address = oneHost ? InetAddress.getLoopbackAddress() : null;
            return new Coordinator(size, security, hosting, address, ports, listener);
        } catch (IOException e) {
            throw new UncheckedIOException("The coordinator cannot listen: " + Sockets.reason(e), e);
        }
    }

    public int port() {
        return port;
    }

    /** Returns the first session's job id. A later session's is this, a dash and its number. */
    public String jobId() {
        return jobId;
    }

    /** Returns the variables by which a rank joins, given the address at which its host reaches this one. */
    public Map<String, String> variablesFor(int rank, String address) {
        String endpoint = new Endpoint(address, port).toString();
        return Map.of(
                "TANDEM_RANK",
                Integer.toString(Objects.checkIndex(rank, size)),
                "TANDEM_SIZE",
                Integer.toString(size),
                "TANDEM_SECRET",
                security.secret.text(),
                Endpoint.VARIABLE,
                endpoint,
                JoinSettings.LAUNCHER,
                endpoint);
    }

    /**
     * Reports the end of a rank's process, which the launcher does for every rank.
     *
     * @param how follows the rank's name in a message, as "was killed by signal 9" does
     */
    public void rankExited(int rank, String host, int exitCode, String how) {
        Objects.checkIndex(rank, size);
        submit(() -> registry.exited(rank, host, new Seat.Exit(exitCode, how)));
    }

    /** Reports a rank that is as good as dead, though its process may not have ended. */
    public void rankLost(int rank, String how, int exitCode) {
        Objects.checkIndex(rank, size);
        submit(() -> registry.lost(rank, how, exitCode));
    }

    /** Ends the job for a cause that the launcher found, unless it has already failed or finished. */
    public void fail(String message, int exitCode) {
        submit(() -> registry.fail(new JobFailure(JobFailure.NO_RANK, message, exitCode)));
    }

    /** Puts a question to all ranks. One that has no answer, or gives none in time, is absent from the result. */
    public CompletableFuture<SortedMap<Integer, String>> ask(String question, Duration timeout) {
        CompletableFuture<SortedMap<Integer, String>> answers = new CompletableFuture<>();
        Deadline deadline = Deadline.inMs(timeout.toMillis());
        if (!submit(() -> registry.questions.ask(question, registry.callers(), deadline, answers))) {
            answers.complete(new TreeMap<>());
        }
        return answers;
    }

    /** Carries out what was asked before, then hangs up on all ranks and frees the port. */
    @Override
    public void close() {
        synchronized (commands) {
            closed = true;
        }
        selector.wakeup();
        Threads.awaitEnd(thread);
    }

    /** Waits until rank 0's job is over: every rank has left, or one has failed. */
    public void awaitEnd() {
        Threads.awaitEnd(thread);
    }

    private boolean submit(Runnable command) {
        synchronized (commands) {
            if (closed) {
                return false;
            }
            commands.add(command);
        }
        selector.wakeup();
        return true;
    }

    private void serve() throws IOException {
        while (runCommands()) {
            Deadline next = registry.review().orSooner(doorway.dropOverdue());
            if (registry.isOver()) {
                return;
            }
            selector.select(next.remainingMs());
            List<SelectionKey> ready = List.copyOf(selector.selectedKeys());
            selector.selectedKeys().clear();
            for (SelectionKey key : ready) {
                if (key.isValid()) {
                    handle(key);
                }
            }
        }
    }

    /** Returns false once the coordinator is closed. */
    private boolean runCommands() {
        while (true) {
            Runnable command;
            synchronized (commands) {
                command = commands.poll();
                if (command == null) {
                    return !closed;
                }
            }
            command.run();
        }
    }

    private void handle(SelectionKey key) throws IOException {
        if (key.attachment() instanceof Attachment line) {
            read(line);
            return;
        }
        Doorway.Proven proven = doorway.advance(key);
        if (proven != null) {
            Connection connection = new Connection(proven.key(), proven.stream());
            proven.key()
                    .attach(new Attachment(
                            connection, new Caller(proven.identity().rank(), connection)));
        }
    }

    private void read(Attachment line) {
        try {
            for (int i = 0; i < PACKETS_PER_TURN || line.connection().hasReadAhead(); i++) {
                Packet packet = line.connection().receive();
                if (packet == null) {
                    return;
                }
                if (line.caller().welcomed
                        && (packet.kind() == Kind.NAME || packet.kind() == Kind.SPAWN || packet.kind() == Kind.ASK)) {
                    serve(line.caller(), packet.nextInt(), packet);
                } else {
                    registry.receive(line.caller(), packet);
                }
            }
        } catch (IOException e) {
            line.connection().close();
            registry.disconnected(line.caller(), e);
        }
    }

    private void serve(Caller caller, int request, Packet packet) throws ProtocolException {
        Packet reply = Packet.of(Kind.REPLY).put(request);
        if (packet.kind() == Kind.SPAWN) {
            listener.spawn(
                    SpawnOrder.read(packet),
                    cause -> caller.send(reply.put(false).put(cause)));
            return;
        }
        if (packet.kind() == Kind.ASK) {
            var _ = ask(packet.nextText(), Duration.ofMillis(packet.nextInt()))
                    .thenAccept(answers -> caller.send(reply.put(true).put(Questions.asText(answers))));
            return;
        }
        NameAction action = packet.nextOf(NameAction.values());
        String service = packet.nextText();
        String portName = packet.nextText();
        try {
            String before = names.serve(action, service, portName);
            caller.send(reply.put(true).put(before));
        } catch (IOException e) {
            caller.send(reply.put(false).put(e.toString()));
        }
    }

    private void shutDown() {
        synchronized (commands) {
            closed = true;
        }
        runCommands();
        names.close();
        doorway.close();
        for (SelectionKey key : List.copyOf(selector.keys())) {
            if (key.attachment() instanceof Attachment line) {
                line.connection().close();
                registry.questions.excuse(line.caller());
            }
        }
        Sockets.close(selector);
        registry.questions.deliver();
    }

    private final class Server extends Thread {
        Server() {
            super("tandem-coordinator");
            setDaemon(true);
        }

        @Override
        public void run() {
            try {
                serve();
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                registry.fail(new JobFailure(JobFailure.NO_RANK, "the coordinator failed: " + e, 1));
            } finally {
                shutDown();
            }
        }
    }

    private final class Entrance implements Registry.Entrance {
        @Override
        public void close() {
            doorway.close();
            try {
                selector.selectNow();
                selector.wakeup(); // Selecting may have used up a command's.
            } catch (IOException e) {
                Sockets.close(selector);
            }
        }

        @Override
        public int wrongSecrets() {
            return doorway.wrongSecrets();
        }
    }
}
