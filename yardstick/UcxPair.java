import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * What ucx_perftest does, on two ranks. Arguments: tag_lat or tag_bw, the bytes of a message, and the number of round trips or
 * messages. For each line of input it does that once, and prints the mean of half a round trip in microseconds, or MiB a second.
 */
public final class UcxPair {
    /** Like ucx_perftest, it has several messages under way, all from one buffer and into one. */
    private static final int WINDOW = 8;

    private UcxPair() {}

    public static void main(String[] arguments) {
        boolean latency = arguments[0].equals("tag_lat");
        int bytes = Integer.parseInt(arguments[1]);
        int count = Integer.parseInt(arguments[2]);
        try (Session session = Tandem.open();
                PoolBuffer buffer = session.pool().acquire(bytes)) {
            Communicator world = session.world();
            Span message = buffer.span(ElementType.BYTE);
            Runnable work = latency ? () -> pingPong(world, message, count) : () -> stream(world, message, count);
            while (world.allreduce(world.rank() == 0 && IO.readln() != null ? 1 : 0, Reduction.MAX) == 1) {
                double eachNs = timed(world, buffer.segment(), work) / count;
                if (world.rank() == 0) {
                    IO.println(latency ? eachNs / 2000 : 1e9 / eachNs * bytes / (1 << 20));
                }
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
