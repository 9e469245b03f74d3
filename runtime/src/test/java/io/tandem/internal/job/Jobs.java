package io.tandem.internal.job;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tandem.TandemException;
import io.tandem.internal.job.proof.Secret;
import io.tandem.internal.job.proof.Security;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Runs ranks as threads over loopback sockets, and closes what a test leaves open. */
final class Jobs implements AfterEachCallback {
    static final String MAGIC = "TANDEM\0\3";
    static final String SECRET = "a secret that only this test knows";
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    final int port = freePorts(1);
    private final List<AutoCloseable> open = new CopyOnWriteArrayList<>();

    /** Returns the first of some free ports, below those that the kernel lends to other sockets meanwhile. */
    static int freePorts(int count) {
        while (true) {
            int first = ThreadLocalRandom.current().nextInt(10_000, 20_000);
            if (IntStream.range(first, first + count).allMatch(Jobs::isFree)) {
                return first;
            }
        }
    }

    static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port)) {
            return probe.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    /** Returns the variables of a rank without a launcher, overlaid with pairs of name and value. */
    Map<String, String> plain(int rank, int size, String... more) {
        Map<String, String> variables = Map.of(
                "TANDEM_RANK", "" + rank,
                "TANDEM_SIZE", "" + size,
                "TANDEM_COORDINATOR", "localhost:" + port,
                "TANDEM_SECRET", SECRET,
                "TANDEM_HOST", "h" + rank);
        return with(variables, more);
    }

    static Map<String, String> with(Map<String, String> variables, String... more) {
        Map<String, String> all = new HashMap<>(variables);
        for (int i = 0; i < more.length; i += 2) {
            all.put(more[i], more[i + 1]);
        }
        return all;
    }

    Future<Membership> start(Map<String, String> variables) {
        FutureTask<Membership> joining = new FutureTask<>(() -> {
            Membership member = Job.join(variables);
            open.add(() -> close(member));
            return member;
        });
        Thread thread = Thread.ofPlatform().daemon().start(joining);
        open.add(() -> {
            thread.interrupt();
            thread.join();
        });
        return joining;
    }

    List<Membership> form(int size) throws Exception {
        return form(size, rank -> plain(rank, size));
    }

    List<Membership> form(int size, IntFunction<Map<String, String>> variables) throws Exception {
        return await(
                IntStream.range(0, size).mapToObj(variables).map(this::start).toList());
    }

    static List<Membership> await(List<Future<Membership>> joining) throws Exception {
        List<Membership> members = new ArrayList<>();
        for (Future<Membership> rank : joining) {
            members.add(soon(rank));
        }
        return members;
    }

    /** Waits for half the default join timeout, so that no test passes by running into that. */
    static <T> T soon(Future<T> result) throws Exception {
        return result.get(30, SECONDS);
    }

    static String joinFailure(Future<Membership> joining) {
        Throwable thrown = catchThrowableOfType(ExecutionException.class, () -> soon(joining));
        assertThat(thrown).isNotNull();
        assertThat(thrown.getCause())
                .isInstanceOfSatisfying(
                        TandemException.class,
                        e -> assertThat(e.reason()).isEqualTo(TandemException.Reason.JOIN_FAILED));
        return thrown.getCause().getMessage();
    }

    static Security security() {
        return new Security(Secret.of(SECRET), false);
    }

    static CompletableFuture<String> failureOf(Membership member) {
        CompletableFuture<String> failure = new CompletableFuture<>();
        member.onJobFailure(failure::complete);
        return failure;
    }

    /** Sends each rank's number to every other, and checks that it arrives on the right socket with nothing before it. */
    static void assertAllPairsConnected(List<Membership> members) throws IOException {
        for (Membership member : members) {
            assertThat(peersOf(member)).hasSize(members.size() - 1);
            for (int peer : peersOf(member)) {
                member.sockets()
                        .get(peer)
                        .write(ByteBuffer.allocate(8)
                                .putInt(member.rank())
                                .putInt(peer)
                                .flip());
            }
        }
        for (Membership member : members) {
            for (int peer : peersOf(member)) {
                ByteBuffer received = ByteBuffer.wrap(member.sockets()
                        .get(peer)
                        .socket()
                        .socket()
                        .getInputStream()
                        .readNBytes(8));
                assertThat(new int[] {received.getInt(), received.getInt()}).containsExactly(peer, member.rank());
            }
        }
    }

    static void close(Membership member) throws IOException {
        member.leave();
        for (int peer : peersOf(member)) {
            member.sockets().get(peer).close();
        }
    }

    /** Connects as soon as the port is served. */
    Socket connect(int port) throws Exception {
        while (true) {
            try {
                return closeLater(new Socket(LOOPBACK, port));
            } catch (ConnectException notYet) {
                Thread.sleep(2);
            }
        }
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        open.add(resource);
        return resource;
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        while (!open.isEmpty()) {
            open.removeLast().close();
        }
    }

    private static Set<Integer> peersOf(Membership member) {
        return member.sockets().keySet();
    }
}
