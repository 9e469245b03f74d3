package io.tandem.launcher.internal.ssh;

import io.tandem.internal.codec.Packet;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.LocalHost;
import io.tandem.launcher.internal.host.Order;
import io.tandem.launcher.internal.host.RankEvents;
import io.tandem.launcher.internal.host.StartupCache;
import io.tandem.launcher.internal.output.Channel;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The launcher's stand-in on a remote host, at the far end of its {@link Carrier}. It needs no jar but the launcher's.
 * When its input ends, for whatever reason, it ends the ranks.
 */
public final class Agent {
    static final String WANTED = "tandem-agent wanted";
    static final String READY = "tandem-agent ready";

    private static final long CUT_OFF_CHECK_NS = TimeUnit.SECONDS.toNanos(2);
    private static final Duration STILL_STOPPING = Duration.ofMillis(250);
    private static final Duration LAST_OUTPUT = Duration.ofMillis(500);

    /** They need no digest: an agent runs from the launcher's own jars only if its script has recognised them. */
    private static final List<String> OWN_JARS =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));

    private final Wire wire = new Wire(System.in, new FileOutputStream(FileDescriptor.out));
    private final BundleCache cache;

    /** Bounded by the launcher, which sends only as much as {@link #feed} has made room for. */
    private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();

    private final LocalHost host = new LocalHost(this::feed);
    private @Nullable InetSocketAddress coordinator;

    private Agent(Path cache) {
        this.cache = new BundleCache(cache);
    }

    /** Takes the cache's folder, and that of the launcher's start-up caches, which is empty if the user wants none. */
    public static void main(String[] arguments) {
        System.out.print("\n" + READY + "\n");
        System.out.flush();
        Path cache = Path.of(arguments[0]).toAbsolutePath();
        if (!arguments[1].isEmpty()) {
            StartupCache.prepareForAgent(Path.of(arguments[1]), cache.resolve("startup"));
        }
        Agent agent = new Agent(cache);
        Runtime.getRuntime().addShutdownHook(new Thread(agent::onExit));
        agent.serve();
    }

    /** A scheduler may signal this JVM too. What the ranks' hooks print should still arrive, if anyone reads it. */
    private void onExit() {
        host.endRanks();
        Threads.join(Threads.start("last-output", host::stop), LAST_OUTPUT);
    }

    private void serve() {
        try {
            wire.send(Packet.of(Message.HELLO).put(host.cores()));
            while (true) {
                Packet message = wire.receive();
                switch ((Message) message.kind()) {
                    case ROUTE -> route(message);
                    case OFFER -> offer(message);
                    case COPY -> copy(message);
                    case RUN -> {
                        Order order = Wire.orderIn(message);
                        Threads.start("run", () -> run(order));
                    }
                    case SIGNAL -> host.signal(message.nextInt());
                    case STOP -> Threads.start("stop", this::stop);
                    case INPUT -> input.add(message.nextBytes());
                    default -> throw message.unexpected();
                }
            }
        } catch (LaunchException e) {
            refuse(e);
        } catch (IOException inputEnded) {
            host.stop();
        }
    }

    private void route(Packet message) throws IOException {
        List<InetAddress> addresses =
                message.nextTexts().stream().map(InetAddress::ofLiteral).toList();
        int port = message.nextInt();
        InetAddress chosen = Routes.choose(addresses, port, origin());
        coordinator = new InetSocketAddress(chosen, port);
        wire.send(Packet.of(Message.ROUTE).put(chosen.getHostAddress()));
    }

    /** A step inherits the launcher's own SSH_CONNECTION, which tells nothing. */
    private static @Nullable String origin() {
        return System.getenv().getOrDefault("SLURM_LAUNCH_NODE_IPADDR", System.getenv("SSH_CONNECTION"));
    }

    private void offer(Packet message) throws IOException {
        List<String> places = new ArrayList<>();
        for (int left = message.nextInt(); left > 0; left--) {
            String original = message.nextText();
            boolean classesOnly = message.nextBoolean();
            String name = message.nextText();
            String digest = message.nextText();
            places.add(
                    OWN_JARS.contains(original)
                            ? original
                            : cache.find(Path.of(original), classesOnly, name, digest)
                                    .map(Path::toString)
                                    .orElse(""));
        }
        wire.send(Packet.of(Message.OFFER).put(places));
    }

    private void copy(Packet message) throws IOException {
        Path copy;
        try {
            copy = cache.receive(message, wire);
        } catch (IOException e) {
            throw new LaunchException(
                    "cannot copy the class path to " + cache.folder() + ", which -x XDG_CACHE_HOME=DIR moves", e);
        }
        wire.send(Packet.of(Message.COPY).put(copy.toString()));
    }

    private void run(Order order) {
        try {
            Threads.start("cut-off", () -> exitIfCutOff(Objects.requireNonNull(coordinator)));
            host.run(order, new Reporter());
            wire.trySend(Packet.of(Message.END));
        } catch (LaunchException e) {
            refuse(e);
        } catch (RuntimeException | Error e) {
            refuse(new LaunchException("the launcher's agent failed: " + e));
        }
    }

    /** Keeps talking, since the launcher could not tell ranks whose hooks print nothing from a lost host. */
    private void stop() {
        Thread stopping = Threads.start("end-ranks", host::stop);
        while (!Threads.join(stopping, STILL_STOPPING)) {
            wire.trySend(Packet.of(Message.STOP));
        }
    }

    /** Over a pulled cable the ranks end by themselves, but the input never ends and the output may never drain. */
    private void exitIfCutOff(InetSocketAddress launcher) {
        try {
            while (true) {
                LockSupport.parkNanos(CUT_OFF_CHECK_NS);
                if (host.ranksHaveEnded()) {
                    Routes.probe(launcher.getAddress(), launcher.getPort());
                }
            }
        } catch (IOException unreachable) {
            System.exit(1);
        }
    }

    private void refuse(LaunchException cause) {
        wire.trySend(Packet.of(Message.REFUSAL).put(cause.getMessage()));
    }

    private void feed(OutputStream rankZero) {
        try (rankZero) {
            for (byte[] chunk = Threads.await(input::take); chunk.length > 0; chunk = Threads.await(input::take)) {
                rankZero.write(chunk);
                rankZero.flush();
                wire.send(Packet.of(Message.INPUT));
            }
        } catch (IOException noLongerRead) {
            input.clear();
        }
    }

    private final class Reporter implements RankEvents {
        @Override
        public void output(int rank, Channel channel, byte[] bytes) {
            wire.trySend(Packet.of(Message.OUTPUT)
                    .put(rank)
                    .put(channel == Channel.STDERR)
                    .put(bytes));
        }

        @Override
        public void bound(int rank, String cores) {
            wire.trySend(Packet.of(Message.BOUND).put(rank).put(cores));
        }

        @Override
        public void exited(int rank, int exitCode) {
            wire.trySend(Packet.of(Message.EXITED).put(rank).put(exitCode));
        }
    }
}
