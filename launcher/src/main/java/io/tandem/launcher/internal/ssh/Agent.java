package io.tandem.launcher.internal.ssh;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.LocalHost;
import io.tandem.launcher.internal.host.Order;
import io.tandem.launcher.internal.host.RankEvents;
import io.tandem.launcher.internal.output.Channel;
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
 * The launcher's stand-in on a remote host, at the far end of its ssh connection. It needs no jar but the launcher's.
 * When its input ends, for whatever reason, it ends the ranks.
 */
public final class Agent {
    static final String WANTED = "tandem-agent wanted";
    static final String READY = "tandem-agent ready";

    private static final long CUT_OFF_CHECK_NS = TimeUnit.SECONDS.toNanos(2);
    private static final Duration STILL_STOPPING = Duration.ofMillis(250);
    private static final Duration LAST_OUTPUT = Duration.ofMillis(500);

    private final WireReader in = new WireReader(System.in);
    private final WireWriter out = new WireWriter(new FileOutputStream(FileDescriptor.out));
    private final BundleCache cache;

    /** Bounded by the launcher, which sends only as much as {@link #feed} has made room for. */
    private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();

    private final LocalHost host = new LocalHost(this::feed);
    private @Nullable InetSocketAddress coordinator;

    private Agent(Path cache) {
        this.cache = new BundleCache(cache);
    }

    /** Takes the cache's folder. */
    public static void main(String[] arguments) {
        System.out.print("\n" + READY + "\n");
        System.out.flush();
        Agent agent = new Agent(Path.of(arguments[0]).toAbsolutePath());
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
            out.send(Message.HELLO, wire -> wire.number(host.cores()));
            while (true) {
                switch (in.kind()) {
                    case ROUTE -> route();
                    case OFFER -> offer();
                    case COPY -> copy();
                    case RUN -> {
                        Order order = in.order();
                        Threads.start("run", () -> run(order));
                    }
                    case SIGNAL -> host.signal(in.number());
                    case STOP -> Threads.start("stop", this::stop);
                    case INPUT -> input.add(in.bytes());
                    default -> throw WireReader.garbled();
                }
            }
        } catch (LaunchException e) {
            refuse(e);
        } catch (IOException inputEnded) {
            host.stop();
        }
    }

    private void route() throws IOException {
        List<InetAddress> addresses =
                in.texts().stream().map(InetAddress::ofLiteral).toList();
        int port = in.number();
        InetAddress chosen = Routes.choose(addresses, port, System.getenv("SSH_CONNECTION"));
        coordinator = new InetSocketAddress(chosen, port);
        out.send(Message.ROUTE, wire -> wire.text(chosen.getHostAddress()));
    }

    private void offer() throws IOException {
        List<String> places = new ArrayList<>();
        for (int left = in.number(); left > 0; left--) {
            places.add(cache.find(Path.of(in.text()), in.flag(), in.text(), in.text())
                    .map(Path::toString)
                    .orElse(""));
        }
        out.send(Message.OFFER, wire -> wire.texts(places));
    }

    private void copy() throws IOException {
        Path copy;
        try {
            copy = cache.receive(in);
        } catch (IOException e) {
            throw new LaunchException(
                    "cannot copy the class path to " + cache.folder() + ", which -x XDG_CACHE_HOME=DIR moves", e);
        }
        out.send(Message.COPY, wire -> wire.text(copy.toString()));
    }

    private void run(Order order) {
        try {
            Threads.start("cut-off", () -> exitIfCutOff(Objects.requireNonNull(coordinator)));
            host.run(order, new Reporter());
            out.trySend(Message.END, _ -> {});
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
            out.trySend(Message.STOP, _ -> {});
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
        out.trySend(Message.REFUSAL, wire -> wire.text(cause.getMessage()));
    }

    private void feed(OutputStream rankZero) {
        try (rankZero) {
            for (byte[] chunk = Threads.await(input::take); chunk.length > 0; chunk = Threads.await(input::take)) {
                rankZero.write(chunk);
                rankZero.flush();
                out.send(Message.INPUT, _ -> {});
            }
        } catch (IOException noLongerRead) {
            input.clear();
        }
    }

    private final class Reporter implements RankEvents {
        @Override
        public void output(int rank, Channel channel, byte[] bytes) {
            out.trySend(
                    Message.OUTPUT,
                    wire -> wire.number(rank).flag(channel == Channel.STDERR).bytes(bytes));
        }

        @Override
        public void bound(int rank, String cores) {
            out.trySend(Message.BOUND, wire -> wire.number(rank).text(cores));
        }

        @Override
        public void exited(int rank, int exitCode) {
            out.trySend(Message.EXITED, wire -> wire.number(rank).number(exitCode));
        }
    }
}
