package io.tandem.simulation;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.transport.internal.Header;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Rank 0 starts one operation of each kind. Then frames made of any bytes come from rank 1, and the link ends. */
final class StrayFrames {
    private static final int BUFFER_BYTES = 64;
    private static final int MOST_FRAMES = 32;

    /** A run takes well under a megabyte, once its classes are loaded. */
    private static final long MOST_ALLOCATED_BYTES = 32 * 1024 * 1024;

    /** Values that mean something to a header or lie at an edge, which a search would be slow to hit on. */
    private static final long[] TELLING = {
        0,
        0,
        1,
        1,
        2,
        3,
        8,
        16,
        32,
        63,
        64,
        65,
        -1,
        -64,
        1L << 32,
        1L << 32 | 1,
        1L << 30,
        Integer.MAX_VALUE,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    private final ByteBuffer input;
    private final Cluster cluster;
    private final List<byte[]> buffers = new ArrayList<>();
    private boolean peerIsSilent;

    StrayFrames(byte[] input) {
        this.input = ByteBuffer.wrap(input);
        Conditions conditions = new Conditions(16, 32, 1000, 0, 4, Integer.MAX_VALUE, next() % 2 == 0);
        this.cluster = new Cluster(2, conditions, new Dice(next()));
    }

    /** Jazzer instruments each class as it loads, which takes more memory than a run may. */
    static void loadClasses() {
        StrayFrames none = new StrayFrames(new byte[0]);
        none.cluster.run(Map.of(), none::play);
    }

    void run() {
        long allocatedBefore = Usage.allocatedBytes();
        try {
            cluster.run(Map.of(), this::play);
        } catch (TandemException e) {
            // A forged frame can look like a collective that nobody took, or like a goodbye after other calls.
            assertThat(e).hasMessageContainingAll("has closed, but", "disagreed");
        }

        assertThat(Usage.allocatedBytes() - allocatedBefore).isLessThan(MOST_ALLOCATED_BYTES);
        for (byte[] buffer : buffers) {
            assertThat(Arrays.copyOfRange(buffer, 0, BUFFER_BYTES)).containsOnly(0);
            assertThat(Arrays.copyOfRange(buffer, 2 * BUFFER_BYTES, buffer.length))
                    .containsOnly(0);
        }
        Failure end = cluster.endOf(0);
        if (end.cause() != null && !end.text().contains("rank 1 sent")) {
            throw new AssertionError("this does not name the sender and its frame: " + end.text(), end.cause());
        }
    }

    private void play(Session session) {
        Communicator world = session.world();
        Window window = world.createWindow(buffer());
        window.fence();
        if (session.rank() == 1) {
            // Sleeps outside its engine, which therefore answers nothing.
            peerIsSilent = true;
            cluster.scheduler().sleepUntil(1, () -> cluster.endOf(0) == null ? Scheduler.NEVER : 0);
            return;
        }
        cluster.scheduler().sleepUntil(0, () -> peerIsSilent ? 0 : Scheduler.NEVER);
        Request[] requests = {
            world.irecv(buffer(), 1, 0),
            world.irecv(buffer(), ANY_SOURCE, ANY_TAG),
            world.isend(buffer(), 1, 0),
            world.start().allreduce(buffer(), buffer(), Reduction.SUM),
            window.get(buffer(), Target.at(1, 0)),
            window.put(buffer(), Target.at(1, 0)),
            window.getAccumulate(buffer(), buffer(), Target.at(1, 0), Reduction.SUM)
        };
        for (int frames = 0; frames < MOST_FRAMES && input.hasRemaining(); frames++) {
            injectFrame();
        }
        cluster.link(1, 0).end();
        for (Request request : requests) {
            try {
                request.await();
            } catch (TandemException e) {
                assertThat(e).hasMessageContaining(" failed: ");
            }
        }
    }

    private void injectFrame() {
        int kind = next() % (Frame.values().length + 1);
        int detail = next() < 192 ? next() % 5 : next() | next() << 8 | next() << 16;
        Header header = new Header().set(detail << 8 | kind, word(), word(), word());
        byte[] payload = new byte[next() % 4 * (next() % 4 == 0 ? 3000 : BUFFER_BYTES / 2)];
        Arrays.fill(payload, (byte) 1);
        cluster.link(1, 0).inject(header, MemorySegment.ofArray(payload));
    }

    private long word() {
        int choice = next();
        return choice < 240 || input.remaining() < Long.BYTES ? TELLING[choice % TELLING.length] : input.getLong();
    }

    private int next() {
        return input.hasRemaining() ? Byte.toUnsignedInt(input.get()) : 0;
    }

    /** Returns the middle of an array, whose ends must stay as they are. */
    private Span buffer() {
        buffers.add(new byte[3 * BUFFER_BYTES]);
        return Span.of(buffers.getLast(), BUFFER_BYTES, BUFFER_BYTES);
    }
}
