package io.tandem.it.launch;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** Ranks that wait for a message which never comes. Their shutdown hooks gather, join the main thread, or never end. */
public final class Saver {
    private Saver() {}

    public static void main(String[] arguments) {
        try (Session session = Tandem.open()) {
            Communicator world = session.world();
            Thread main = Thread.currentThread();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> save(arguments[0], world, main)));
            world.barrier();
            System.out.println("rank " + world.rank() + " is process "
                    + ProcessHandle.current().pid());
            world.recv(Span.of(new int[1]), (world.rank() + 1) % world.size(), 0);
        } catch (TandemException e) {
            System.out.println("main got " + e.reason());
        }
    }

    private static void save(String how, Communicator world, Thread main) {
        System.out.println("saving");
        switch (how) {
            case "gather" -> gather(world, 1 << 20);
            case "gather-little" -> gather(world, 1);
            case "join" -> join(main);
            default -> join(Thread.currentThread());
        }
        System.out.println("saved " + world.rank());
    }

    /** The last rank is slow, so that the others' hooks have finished before it takes what they sent. */
    private static void gather(Communicator world, int count) {
        long[] sum = {1};
        world.allreduce(Span.of(sum), Reduction.SUM);
        long[] state = new long[count];
        Arrays.fill(state, sum[0]);
        int last = world.size() - 1;
        if (world.rank() < last) {
            world.send(Span.of(state), last, 1);
            return;
        }
        for (int rank = 0; rank < last; rank++) {
            LockSupport.parkNanos(1_000_000_000 / last);
            state[count - 1] = 0;
            world.recv(Span.of(state), rank, 1);
            System.out.println("got " + state[count - 1] + " from " + rank);
        }
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
