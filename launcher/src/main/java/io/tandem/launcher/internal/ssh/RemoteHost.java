package io.tandem.launcher.internal.ssh;

import io.tandem.internal.codec.Packet;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Host;
import io.tandem.launcher.internal.host.Order;
import io.tandem.launcher.internal.host.RankEvents;
import io.tandem.launcher.internal.host.WatchedStream;
import io.tandem.launcher.internal.output.Channel;
import java.io.IOException;
import java.io.OutputStream;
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
import java.util.concurrent.TimeUnit;

/** A host behind ssh. Each method is a request to its {@link Agent}. */
final class RemoteHost implements Host {
    private static final int GREETING_SECONDS = 25;

    /** With bounded input under way, the agent can always read on, and so sees the end of its stream at once. */
    private static final int INPUT_CHUNKS_UNDER_WAY = 16;

    /** An agent that is ending its ranks says so several times in this. */
    private static final Duration SILENCE_OF_A_LOST_HOST = Duration.ofMillis(1500);

    private static final Duration HANG_UP = Duration.ofSeconds(1);

    private final SshProcess ssh;
    private final Ssh job;
    private final WatchedStream fromHost;
    private final Wire wire;
    private final CompletableFuture<Integer> cores =
            new CompletableFuture<Integer>().orTimeout(GREETING_SECONDS, TimeUnit.SECONDS);
    private final Semaphore roomForInput = new Semaphore(INPUT_CHUNKS_UNDER_WAY);
    private volatile boolean running;

    RemoteHost(SshProcess ssh, Ssh job) {
        this.ssh = ssh;
        this.job = job;
        fromHost = new WatchedStream(ssh.fromHost());
        wire = new Wire(fromHost, ssh.toHost());
        Threads.start("greet", this::greet);
    }

    @Override
    public int cores() {
        try {
            return cores.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof LaunchException known
                    ? known
                    : new LaunchException(ssh.explain("ssh gave no answer in " + GREETING_SECONDS + " s"));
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
            wire.trySend(Packet.of(Message.ROUTE).put(literals).put(port));
            return InetAddress.ofLiteral(expect(Message.ROUTE).nextText());
        } catch (IOException e) {
            throw lost(e);
        }
    }

    @Override
    public List<String> provide(List<Path> classPath) {
        List<Bundle> bundles = classPath.stream().map(job::bundle).toList();
        try {
            wire.trySend(Packet.of(Message.OFFER)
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
            wire.trySend(Wire.toRun(order));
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
            fromHost.markDone();
        }
    }

    @Override
    public void signal(int number) {
        if (running) {
            Threads.start("signal", () -> wire.trySend(Packet.of(Message.SIGNAL).put(number)));
        }
    }

    @Override
    public void stop() {
        // In threads of their own, because a write may never end, and closing waits for it.
        if (running) {
            Threads.start("stop", () -> wire.trySend(Packet.of(Message.STOP)));
            fromHost.awaitDoneOrSilence(SILENCE_OF_A_LOST_HOST);
        }
        Threads.start("hang-up", this::hangUp);
        ssh.end(cores.state() == Future.State.SUCCESS ? HANG_UP : Duration.ZERO);
    }

    /** Starts the agent. Whatever a login script prints comes before its first line, and is skipped. */
    private void greet() {
        try {
            write(job.script());
            for (String line = wire.line(); !line.equals(Agent.READY); line = wire.line()) {
                if (line.equals(Agent.WANTED)) {
                    write(job.agentJar());
                }
            }
            cores.complete(expect(Message.HELLO).nextInt());
        } catch (IOException e) {
            cores.completeExceptionally(new LaunchException(ssh.explain("ssh failed")));
        }
    }

    private void write(byte[] bytes) throws IOException {
        OutputStream toHost = ssh.toHost();
        toHost.write(bytes);
        toHost.flush();
    }

    /** Reads on after a failure to send, since the agent's refusal may be why. */
    private String copy(Bundle bundle) throws IOException {
        try {
            BundleCache.send(bundle, wire);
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
        Packet message = wire.receive();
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
            wire.trySend(Packet.of(Message.INPUT).put(chunk));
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

    private void hangUp() {
        try {
            ssh.toHost().close();
        } catch (IOException alreadyGone) {
            ssh.end(HANG_UP);
        }
    }

    private LaunchException lost(IOException cause) {
        return new LaunchException(
                cause instanceof ProtocolException
                        ? "something else writes to the ssh connection; check JAVA_TOOL_OPTIONS and login scripts there"
                        : ssh.explain("the ssh connection was lost"));
    }
}
