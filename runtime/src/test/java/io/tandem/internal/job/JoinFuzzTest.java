package io.tandem.internal.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.coordinator.Caller;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.coordinator.Registry.Hosting;
import io.tandem.internal.job.coordinator.Seat;
import io.tandem.internal.job.proof.Handshake;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Contact;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.PacketReader;
import io.tandem.internal.job.wire.Roster;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.JobListener;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs seeded inputs. With {@code JAZZER_FUZZ=1} and one test selected, Jazzer searches on from them. */
@Tag("long")
class JoinFuzzTest {
    private static final int RANKS = 3;
    private static final Security SECURITY = Jobs.security();

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "30s")
    void noBytesPassTheHandshake(byte[] input) throws IOException {
        Choices data = new Choices(input);
        boolean dialling = data.between(0, 1) == 1;
        try (ServerSocketChannel listener = ServerSocketChannel.open().bind(new InetSocketAddress(Jobs.LOOPBACK, 0));
                SocketChannel stranger = SocketChannel.open(listener.getLocalAddress());
                SocketChannel own = listener.accept()) {
            Handshake handshake = dialling
                    ? Handshake.dial(own, SECURITY, false, "name", new Identity(0, 1))
                    : Handshake.accept(own, SECURITY, false, "name");
            stranger.write(ISO_8859_1.encode(data.between(0, 1) == 1 ? Jobs.MAGIC : ""));
            stranger.write(data.rest());
            stranger.shutdownOutput();
            while (true) {
                assertThat(handshake.advance()).isFalse();
            }
        } catch (EOFException | ProtocolException | SSLException expected) {
            // The ways in which a stranger's visit ends.
        }
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "30s")
    void anyBytesAreFramesOrAProtocolError(byte[] input) throws IOException {
        Choices data = new Choices(input);
        ReadableByteChannel coordinator = new Trickle(data);
        PacketReader reader = new PacketReader();
        try {
            while (true) {
                Packet packet = reader.read(coordinator);
                if (packet != null && packet.kind() == Kind.ROSTER) {
                    assertThat(Roster.read(packet, RANKS).entries()).hasSize(RANKS);
                }
            }
        } catch (EOFException | ProtocolException expected) {
            // Anything else fails the test.
        }
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "60s")
    void anyMessagesInAnyOrderEndAJobAtMostOnce(byte[] input) {
        Choices data = new Choices(input);
        Outcomes outcomes = new Outcomes();
        Registry registry = new Registry("job", RANKS, data.oneOf(List.of(Hosting.values())), true, outcomes, outcomes);
        List<Caller> callers = new ArrayList<>();
        while (data.rest().hasRemaining()) {
            int action = data.between(0, 9);
            if (action == 0 || callers.isEmpty()) {
                callers.add(new Caller(data.between(-1, RANKS), Packet::encode));
            } else if (action == 1) {
                registry.exited(data.between(0, RANKS - 1), "host", new Seat.Exit(data.between(0, 1), "exited"));
            } else {
                Caller caller = data.oneOf(callers);
                try {
                    registry.receive(caller, nextPacket(action, data));
                } catch (IOException e) {
                    callers.remove(caller);
                    registry.disconnected(caller, e);
                }
            }
            registry.review();
        }
        assertThat(outcomes.count).isLessThanOrEqualTo(1);
    }

    static Stream<byte[]> seeds() {
        Random random = new Random(1);
        return Stream.generate(() -> {
                    byte[] input = new byte[random.nextInt(400)];
                    random.nextBytes(input);
                    return input;
                })
                .limit(200);
    }

    /** Mixes raw bytes with the well-formed messages that lead deep into a job. */
    private static Packet nextPacket(int action, Choices data) throws IOException {
        ByteBuffer bytes = switch (action) {
            case 2 -> throw new EOFException();
            case 3 ->
                body(Packet.of(Kind.HELLO).put(Registry.VERSION).put(RANKS).put("host"));
            case 4 ->
                body(new Contact(Jobs.LOOPBACK, 1)
                        .writeTo(Packet.of(Kind.JOIN).put("host"))
                        .put(false));
            case 5 -> body(Packet.of(Kind.LEAVE));
            default -> ByteBuffer.wrap(data.bytes(data.between(1, 40)));
        };
        if (!bytes.hasRemaining()) {
            throw new EOFException();
        }
        return Packet.decode(bytes, Kind.values());
    }

    private static ByteBuffer body(Packet packet) {
        return packet.encode().position(Integer.BYTES);
    }

    /** Reads the fuzzer's input as a series of choices. */
    private record Choices(ByteBuffer rest) {
        Choices(byte[] input) {
            this(ByteBuffer.wrap(input == null ? new byte[0] : input));
        }

        int between(int min, int max) {
            return min + (rest.hasRemaining() ? Math.floorMod(rest.get(), max - min + 1) : 0);
        }

        <T> T oneOf(List<T> values) {
            return values.get(between(0, values.size() - 1));
        }

        byte[] bytes(int atMost) {
            byte[] bytes = new byte[Math.min(atMost, rest.remaining())];
            rest.get(bytes);
            return bytes;
        }
    }

    private static final class Outcomes implements JobListener, Registry.Entrance {
        int count;

        @Override
        public void failed(JobFailure failure) {
            count++;
        }

        @Override
        public void finished() {
            count++;
        }

        @Override
        public void close() {}

        @Override
        public int wrongSecrets() {
            return 0;
        }
    }

    /** Delivers the fuzzer's bytes in pieces of its choosing. */
    private record Trickle(Choices data) implements ReadableByteChannel {
        @Override
        public int read(ByteBuffer target) {
            byte[] piece = data.bytes(Math.min(data.between(1, 64), target.remaining()));
            target.put(piece);
            return piece.length == 0 ? -1 : piece.length;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}
