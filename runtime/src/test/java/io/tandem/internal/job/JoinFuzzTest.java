package io.tandem.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tandem.internal.job.Frame.Kind;
import io.tandem.internal.job.Registry.Hosting;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** With {@code JAZZER_FUZZ=1} and one test selected, Jazzer searches for inputs that break it. */
@Tag("long")
class JoinFuzzTest {
    private static final int RANKS = 3;
    private static final Secret SECRET = Secret.of(Jobs.SECRET);

    @FuzzTest(maxDuration = "30s")
    void noBytesPassTheHandshake(FuzzedDataProvider data) throws IOException {
        boolean dialling = data.consumeBoolean();
        ByteChannel stranger = new Trickle(data);
        Handshake handshake =
                dialling ? Handshake.dial(stranger, SECRET, "name", 1) : Handshake.accept(stranger, SECRET, "name");
        try {
            while (true) {
                assertThat(handshake.advance()).isFalse();
            }
        } catch (EOFException | ProtocolException expected) {
            // The two ways in which a stranger's visit ends.
        }
    }

    @FuzzTest(maxDuration = "30s")
    void anyBytesAreFramesOrAProtocolError(FuzzedDataProvider data) throws IOException {
        ByteChannel coordinator = new Trickle(data);
        FrameReader reader = new FrameReader();
        try {
            while (true) {
                Frame frame = reader.read(coordinator);
                if (frame != null && frame.kind() == Kind.ROSTER) {
                    assertThat(Roster.read(frame, RANKS).entries()).hasSize(RANKS);
                }
            }
        } catch (EOFException | ProtocolException expected) {
            // Anything else fails the test.
        }
    }

    @FuzzTest(maxDuration = "60s")
    void anyMessagesInAnyOrderEndAJobAtMostOnce(FuzzedDataProvider data) {
        Outcomes outcomes = new Outcomes();
        Registry registry = new Registry("job", RANKS, data.pickValue(Hosting.values()), true, outcomes, outcomes);
        List<Caller> callers = new ArrayList<>();
        while (data.remainingBytes() > 0) {
            int action = data.consumeInt(0, 9);
            if (action == 0 || callers.isEmpty()) {
                callers.add(new Caller(data.consumeInt(-1, RANKS), Frame::encode));
            } else if (action == 1) {
                registry.exited(data.consumeInt(0, RANKS - 1), "host", new Seat.Exit(data.consumeInt(0, 1), "exited"));
            } else {
                Caller caller = data.pickValue(callers);
                try {
                    registry.receive(caller, nextFrame(action, data));
                } catch (IOException e) {
                    callers.remove(caller);
                    registry.disconnected(caller, e);
                }
            }
            registry.review();
        }
        assertThat(outcomes.count).isLessThanOrEqualTo(1);
    }

    /** Mixes raw bytes with the well-formed messages that lead deep into a job. */
    private static Frame nextFrame(int action, FuzzedDataProvider data) throws IOException {
        ByteBuffer bytes = switch (action) {
            case 2 -> throw new EOFException();
            case 3 -> body(Frame.of(Kind.HELLO).put(Registry.VERSION).put(RANKS).put("host"));
            case 4 ->
                body(new Contact(Jobs.LOOPBACK, 1).writeTo(Frame.of(Kind.JOIN).put("host")));
            case 5 -> body(Frame.of(Kind.LEAVE));
            default -> ByteBuffer.wrap(data.consumeBytes(data.consumeInt(1, 40)));
        };
        if (!bytes.hasRemaining()) {
            throw new EOFException();
        }
        return Frame.decode(bytes);
    }

    private static ByteBuffer body(Frame frame) {
        return frame.encode().position(Integer.BYTES);
    }

    private static final class Outcomes implements JobListener, Registry.Entrance {
        int count;

        @Override
        public void failed(Failure failure) {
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

    /** Delivers the fuzzer's bytes in pieces of its choosing, and swallows what is written. */
    private record Trickle(FuzzedDataProvider data) implements ByteChannel {
        @Override
        public int read(ByteBuffer target) {
            byte[] piece = data.consumeBytes(Math.min(data.consumeInt(1, 64), target.remaining()));
            target.put(piece);
            return piece.length == 0 ? -1 : piece.length;
        }

        @Override
        public int write(ByteBuffer source) {
            return source.remaining();
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}
