package io.tandem.launcher.internal.ssh;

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
    private final WireReader in;
    private final WireWriter out;
    private final CompletableFuture<Integer> cores =
            new CompletableFuture<Integer>().orTimeout(GREETING_SECONDS, TimeUnit.SECONDS);
    private final Semaphore roomForInput = new Semaphore(INPUT_CHUNKS_UNDER_WAY);
    private volatile boolean running;

    RemoteHost(SshProcess ssh, Ssh job) {
        this.ssh = ssh;
        this.job = job;
        fromHost = new WatchedStream(ssh.fromHost());
        in = new WireReader(fromHost);
        out = new WireWriter(ssh.toHost());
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
            ask(Message.ROUTE, wire -> wire.texts(literals).number(port));
            return InetAddress.ofLiteral(in.text());
        } catch (IOException e) {
            throw lost(e);
        }
    }

    @Override
    public List<String> provide(List<Path> classPath) {
        List<Bundle> bundles = classPath.stream().map(job::bundle).toList();
        try {
            ask(Message.OFFER, wire -> {
                wire.number(bundles.size());
                for (Bundle bundle : bundles) {
                    wire.text(bundle.root().toString()).flag(bundle.classesOnly());
                    wire.text(Bundle.nameOf(bundle.root())).text(bundle.digest());
                }
            });
            List<String> places = new ArrayList<>(in.texts());
            for (int i = 0; i < bundles.size(); i++) {
                Bundle bundle = bundles.get(i);
                if (places.get(i).isEmpty()) {
                    ask(Message.COPY, wire -> BundleCache.send(bundle, wire));
                    places.set(i, in.text());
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
            out.trySend(Message.RUN, wire -> wire.order(order));
            if (order.readsInput() && order.ranks().contains(0)) {
                Threads.start("stdin", this::forwardInput);
            }
            for (Message kind = next(); kind != Message.END; kind = next()) {
                switch (kind) {
                    case OUTPUT -> events.output(in.number(), in.flag() ? Channel.STDERR : Channel.STDOUT, in.bytes());
                    case BOUND -> events.bound(in.number(), in.text());
                    case EXITED -> events.exited(in.number(), in.number());
                    case INPUT -> roomForInput.release();
                    case STOP -> {}
                    default -> throw WireReader.garbled();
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
            Threads.start("signal", () -> out.trySend(Message.SIGNAL, wire -> wire.number(number)));
        }
    }

    @Override
    public void stop() {
        // In threads of their own, because a write may never end, and closing waits for it.
        if (running) {
            Threads.start("stop", () -> out.trySend(Message.STOP, _ -> {}));
            fromHost.awaitDoneOrSilence(SILENCE_OF_A_LOST_HOST);
        }
        Threads.start("hang-up", this::hangUp);
        ssh.end(cores.state() == Future.State.SUCCESS ? HANG_UP : Duration.ZERO);
    }

    /** Starts the agent. Whatever a login script prints comes before its first line, and is skipped. */
    private void greet() {
        try {
            write(job.script());
            for (String line = in.line(); !line.equals(Agent.READY); line = in.line()) {
                if (line.equals(Agent.WANTED)) {
                    write(job.agentJar());
                }
            }
            expect(Message.HELLO);
            cores.complete(in.number());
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
    private void ask(Message kind, WireWriter.Fields fields) throws IOException {
        out.trySend(kind, fields);
        expect(kind);
    }

    private void expect(Message kind) throws IOException {
        if (next() != kind) {
            throw WireReader.garbled();
        }
    }

    private Message next() throws IOException {
        Message kind = in.kind();
        if (kind == Message.REFUSAL) {
            throw new LaunchException(in.text());
        }
        return kind;
    }

    private void forwardInput() {
        byte[] chunk;
        do {
            roomForInput.acquireUninterruptibly();
            chunk = readInput();
            byte[] bytes = chunk;
            out.trySend(Message.INPUT, wire -> wire.bytes(bytes));
        } while (chunk.length > 0);
    }

    /** Input that cannot be read, as under nohup, has ended. */
    private static byte[] readInput() {
        byte[] chunk = new byte[WireReader.CHUNK_BYTES];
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
                cause instanceof WireReader.GarbledException
                        ? "something else writes to the ssh connection; check JAVA_TOOL_OPTIONS and login scripts there"
                        : ssh.explain("the ssh connection was lost"));
    }
}
