import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Locale;

/**
 * What ucx_perftest's tag_lat and tag_bw do, on two ranks. Arguments: the bytes and round trips of the first, and the bytes
 * and messages of the second. Prints the mean of half a round trip in microseconds, and MiB a second.
 */
public final class UcxPair {
    private static final long WARM_UP_NS = 1_500_000_000;

    /** The JIT goes by calls and not by time. Over TCP it would otherwise start on a core of the ranks as the clock does. */
    private static final int WARM_UP_TRIPS = 200_000;

    /** Like ucx_perftest, it has several messages under way, all from one buffer and into one. */
    private static final int WINDOW = 8;

    private UcxPair() {}

    public static void main(String[] arguments) {
        int[] numbers = Arrays.stream(arguments).mapToInt(Integer::parseInt).toArray();
        try (Session session = Tandem.open();
                PoolBuffer small = session.pool().acquire(numbers[0]);
                PoolBuffer large = session.pool().acquire(numbers[2])) {
            Communicator world = session.world();
            Span ball = small.span(ElementType.BYTE);
            Span block = large.span(ElementType.BYTE);
            pingPong(world, ball, WARM_UP_TRIPS);
            warmUp(world, () -> pingPong(world, ball, 1000));
            double latencyNs = timed(world, small.segment(), () -> pingPong(world, ball, numbers[1]));
            warmUp(world, () -> stream(world, block, WINDOW));
            double streamNs = timed(world, large.segment(), () -> stream(world, block, numbers[3]));
            if (world.rank() == 0) {
                double mebibytes = (double) numbers[2] * numbers[3] / (1 << 20);
                System.out.printf(
                        Locale.ROOT, "%.4f %.1f%n", latencyNs / numbers[1] / 2000, mebibytes / streamNs * 1e9);
            }
        }
    }

    private static void pingPong(Communicator world, Span ball, int trips) {
        for (int trip = 0; trip < trips; trip++) {
            trip(world, ball);
        }
    }

    private static void trip(Communicator world, Span ball) {
        if (world.rank() == 0) {
            world.send(ball, 1, 0);
        }
        world.recv(ball, 1 - world.rank(), 0);
        if (world.rank() == 1) {
            world.send(ball, 0, 0);
        }
    }

    private static void stream(Communicator world, Span block, int messages) {
        Request[] window = new Request[WINDOW];
        for (int i = 0; i < messages + WINDOW; i++) {
            if (i >= WINDOW) {
                window[i % WINDOW].await();
            }
            if (i < messages) {
                window[i % WINDOW] = world.rank() == 0 ? world.isend(block, 1, 0) : world.irecv(block, 0, 0);
            }
        }
        world.barrier();
    }

    private static void warmUp(Communicator world, Runnable work) {
        long startNs = System.nanoTime();
        int[] goesOn = {1};
        while (goesOn[0] == 1) {
            work.run();
            goesOn[0] = System.nanoTime() - startNs < WARM_UP_NS ? 1 : 0;
            world.broadcast(Span.of(goesOn), 0);
        }
    }

    /** Returns the nanoseconds that the work took, once it has shown that rank 0's bytes reached rank 1. */
    private static double timed(Communicator world, MemorySegment buffer, Runnable work) {
        for (long i = 0; i < buffer.byteSize(); i++) {
            buffer.set(ValueLayout.JAVA_BYTE, i, world.rank() == 0 ? patternAt(i) : 0);
        }
        world.barrier();
        long startNs = System.nanoTime();
        work.run();
        long tookNs = System.nanoTime() - startNs;
        for (long i = 0; i < buffer.byteSize(); i++) {
            if (buffer.get(ValueLayout.JAVA_BYTE, i) != patternAt(i)) {
                throw new IllegalStateException("byte " + i + " is wrong on rank " + world.rank());
            }
        }
        return tookNs;
    }

    private static byte patternAt(long index) {
        return (byte) (1 + index % 251);
    }
}
