package io.tandem.it.support;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import java.util.Arrays;

/**
 * Sums and passes large pool buffers until a rank is missing, and then says who is left. With "rank how" as its arguments,
 * that rank sees to its own end.
 */
public final class Survivor {
    private Survivor() {}

    public static void main(String[] arguments) {
        String how;
        try (Session session = Tandem.open();
                PoolBuffer buffer = session.pool().acquire(8 << 20)) {
            Communicator world = session.world();
            world.agree(true);
            System.out.println("rank " + world.rank() + " is process "
                    + ProcessHandle.current().pid());
            how = arguments.length > 0 && Integer.parseInt(arguments[0]) == world.rank() ? arguments[1] : "";
            switch (how) {
                case "throw" -> throw new ArithmeticException("as planned");
                case "exit" -> System.exit(3);
                case "abort" -> session.abort(42);
                default -> work(world, buffer.span(ElementType.BYTE));
            }
        }
        if (how.equals("late")) {
            System.exit(5);
        }
    }

    private static void work(Communicator world, Span data) {
        try {
            for (int round = 0; ; round++) {
                world.broadcast(data, round % world.size());
                world.allreduce(1, Reduction.SUM);
            }
        } catch (TandemException e) {
            if (e.reason() != Reason.PEER_FAILED && e.reason() != Reason.REVOKED) {
                throw e;
            }
            world.revoke();
        }
        Communicator left = world.shrink();
        // The ranks of one host may be declared dead one by one.
        while (!countsAll(left)) {
            left = left.shrink();
        }
        System.out.println("left: " + left.group() + ", failed: " + Arrays.toString(world.failedRanks()));
    }

    private static boolean countsAll(Communicator ranks) {
        boolean counted;
        try {
            counted = ranks.allreduce(1, Reduction.SUM) == ranks.size();
        } catch (TandemException e) {
            counted = false;
        }
        return ranks.agree(counted);
    }
}
