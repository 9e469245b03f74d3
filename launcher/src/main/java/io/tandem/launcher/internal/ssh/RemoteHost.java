package io.tandem.launcher.internal.ssh;

import io.tandem.internal.codec.Packet;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Host;
import io.tandem.launcher.internal.host.Order;
import io.tandem.launcher.internal.host.RankEvents;
import io.tandem.launcher.internal.output.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** A host behind a {@link Carrier}. Each method is a request to its {@link Agent}. */
final class RemoteHost implements Host {
    /** With bounded input under way, the agent can always read on, and so sees the end of its stream at once. */
    private static final int INPUT_CHUNKS_UNDER_WAY = 16;

    /** An agent that is ending its ranks says so several times in this. */
    private static final Duration SILENCE_OF_A_LOST_HOST = Duration.ofMillis(1500);

    private static final Duration HANG_UP = Duration.ofSeconds(1);

    private final Carrier carrier;
    private final Agents job;
    private final CompletableFuture<Integer> cores = new CompletableFuture<>();
    private final Semaphore roomForInput = new Semaphore(INPUT_CHUNKS_UNDER_WAY);

    /** Replaced only until the agent has answered. */
    private volatile Connection connection;

    private volatile boolean running;
    private boolean tried;
    private boolean stopped;

    RemoteHost(Carrier carrier, Agents job) {
        this.carrier = carrier;
        this.job = job;
        connection = new Connection(carrier);
        Threads.start("greet", this::connect);
    }

    @Override
    public int cores() {
        try {
            return cores.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof LaunchException known ? known : e;
        }
    }

    @Override
    public InetAddress routeTo(List<InetAddress> launcher, int port) {
        cores();
        try {
            List<String> literals = new ArrayList<>();
            for (InetAddress address : launcher) {
                literals.add(InetAddress.getByAddress(address.getAddress()).getHostAddress());
            }
            connection.wire().trySend(Packet.of(Message.ROUTE).put(literals).put(port));
            return InetAddress.ofLiteral(expect(Message.ROUTE).nextText());
        } catch (IOException e) {
            throw lost(e);
        }
    }

    @Override
    public List<String> provide(List<Path> classPath) {
        List<Bundle> bundles = classPath.stream().map(job::bundle).toList();
        try {
            connection
                    .wire()
                    .trySend(Packet.of(Message.OFFER)
                            .putAll(
                                    bundles,
                                    (bundle, packet) -> packet.put(bundle.root().toString())
                                            .put(bundle.classesOnly())
                                            .put(Bundle.nameOf(bundle.root()))
                                            .put(bundle.digest())));
            List<String> places = expect(Message.OFFER).nextTexts();
            for (int i = 0; i < bundles.size(); i++) {
                Bundle bundle = bundles.get(i);
                if (places.get(i).isEmpty()) {
                    places.set(i, copy(bundle));
                }
            }
            return places;
        } catch (IOException e) {
            throw lost(e);
        }
    }

    @Override
    public void run(Order order, RankEvents events) {
        running = true;
        try {
            connection.wire().trySend(Wire.toRun(order));
            if (order.readsInput() && order.ranks().contains(0)) {
                Threads.start("stdin", this::forwardInput);
            }
            for (Packet message = next(); message.kind() != Message.END; message = next()) {
                switch ((Message) message.kind()) {
                    case OUTPUT ->
                        events.output(
                                message.nextInt(),
                                message.nextBoolean() ? Channel.STDERR : Channel.STDOUT,
                                message.nextBytes());
                    case BOUND -> events.bound(message.nextInt(), message.nextText());
                    case EXITED -> events.exited(message.nextInt(), message.nextInt());
                    case INPUT -> roomForInput.release();
                    case STOP -> {}
                    default -> throw message.unexpected();
                }
            }
        } catch (IOException e) {
            throw lost(e);
        } finally {
            connection.fromHost().markDone();
        }
    }

    @Override
    public void signal(int number) {
        if (running) {
            Threads.start(
                    "signal",
                    () -> connection.wire().trySend(Packet.of(Message.SIGNAL).put(number)));
        }
    }

    @Override
    public void stop() {
        synchronized (this) {
            stopped = true;
        }
        if (running) {
            // In a thread of its own, because a write may never end.
            Threads.start("stop", () -> connection.wire().trySend(Packet.of(Message.STOP)));
            connection.fromHost().awaitDoneOrSilence(SILENCE_OF_A_LOST_HOST);
        }
        connection.end(cores.state() == Future.State.SUCCESS ? HANG_UP : Duration.ZERO);
    }

    private void connect() {
        try {
            job.redial().whileTurnedAway(this::isTurnedAway);
            if (!cores.isDone()) {
                fail(carrier.name() + " failed");
            }
        } catch (RuntimeException e) {
            cores.completeExceptionally(e);
        }
    }

    /** Makes one attempt to greet the agent. */
    private boolean isTurnedAway() {
        synchronized (this) {
            if (stopped) {
                return false;
            }
            connection = tried ? new Connection(carrier) : connection;
            tried = true;
        }
        CompletableFuture<Boolean> turnedAway = new CompletableFuture<>();
        Thread greeting = Threads.start("greeting", () -> {
            try {
                connection.startAgent(job);
                cores.complete(expect(Message.HELLO).nextInt());
            } catch (IOException e) {
                turnedAway.complete(connection.wasTurnedAway());
            }
        });
        if (!Threads.join(greeting, carrier.patience())) {
            fail(carrier.name() + " gave no answer in " + carrier.patience().toSeconds() + " s");
        }
        return turnedAway.getNow(false);
    }

    private void fail(String what) {
        cores.completeExceptionally(new LaunchException(connection.explain(what)));
    }

    /** Reads on after a failure to send, since the agent's refusal may be why. */
    private String copy(Bundle bundle) throws IOException {
        try {
            BundleCache.send(bundle, connection.wire());
        } catch (IOException _) {
            // What comes next says why.
        }
        return expect(Message.COPY).nextText();
    }

    private Packet expect(Message kind) throws IOException {
        Packet message = next();
        if (message.kind() != kind) {
            throw message.unexpected();
        }
        return message;
    }

    private Packet next() throws IOException {
        Packet message = connection.wire().receive();
        if (message.kind() == Message.REFUSAL) {
            throw new LaunchException(message.nextText());
        }
        return message;
    }

    private void forwardInput() {
        byte[] chunk;
        do {
            roomForInput.acquireUninterruptibly();
            chunk = readInput();
            connection.wire().trySend(Packet.of(Message.INPUT).put(chunk));
        } while (chunk.length > 0);
    }

    /** Input that cannot be read, as under nohup, has ended. */
    private static byte[] readInput() {
        byte[] chunk = new byte[Wire.CHUNK_BYTES];
        try {
            return Arrays.copyOf(chunk, Math.max(0, System.in.read(chunk)));
        } catch (IOException e) {
            return new byte[0];
        }
    }

    private LaunchException lost(IOException cause) {
        return new LaunchException(
                cause instanceof ProtocolException
                        ? "something else writes to the " + carrier.name()
                                + " connection; check JAVA_TOOL_OPTIONS and login scripts there"
                        : connection.explain("the " + carrier.name() + " connection was lost"));
    }
}
