package io.tandem.it.laptop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import java.lang.foreign.ValueLayout;
import java.net.URLEncoder;
import mpi.MPI;
import mpi.MPIException;

/** What the ranks of these tests run, on any system. */
final class Programs {
    private Programs() {}

    /** Prints each argument in ASCII, which reads the same in every encoding. */
    static final class Echo {
        static void main(String[] arguments) {
            for (String argument : arguments) {
                System.out.println("<" + URLEncoder.encode(argument, UTF_8) + ">");
            }
        }
    }

    /** Sends a large buffer of the pool, and says whether that was shared. */
    static final class Pooled {
        static void main() {
            try (Session session = Tandem.open();
                    PoolBuffer buffer = session.pool().acquire(1 << 20)) {
                buffer.segment().fill((byte) (7 + session.rank()));
                session.world().broadcast(buffer.span(ElementType.BYTE), 0);
                System.out.println("got " + buffer.segment().get(ValueLayout.JAVA_BYTE, (1 << 20) - 1) + ", shared "
                        + session.pool().statistics().sharedBytes());
            }
        }
    }

    /** Rank 0 kills rank 1, and all wait for a message from that. */
    static final class Killer {
        static void main() {
            try (Session session = Tandem.open()) {
                long[] pid = {ProcessHandle.current().pid()};
                session.world().broadcast(Span.of(pid), 1);
                if (session.rank() == 0) {
                    ProcessHandle.of(pid[0]).orElseThrow().destroyForcibly();
                }
                session.world().recv(Span.of(pid), session.rank() == 1 ? 0 : 1, 0);
            }
        }
    }

    /** Rank 0 gets a Ctrl-C or the like, and the hooks of all then work together. */
    static final class Signalled {
        static void main() throws ReflectiveOperationException, InterruptedException {
            Session session = Tandem.open();
            Communicator saving = session.world().duplicate();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                int[] count = {1};
                saving.allreduce(Span.of(count), Reduction.SUM);
                System.out.println("saved " + count[0]);
            }));
            session.world().barrier();
            if (session.rank() == 0) {
                Class<?> signal = Class.forName("sun.misc.Signal");
                signal.getMethod("raise", signal)
                        .invoke(null, signal.getConstructor(String.class).newInstance("TERM"));
            }
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    /** Ends with {@code System.exit}, as many programs do. Rank 1 prints only when rank 0 has called that. */
    static final class Exits {
        public static void main(String[] arguments) throws MPIException {
            if (Tandem.runAsRanks(2, arguments)) {
                return;
            }
            MPI.Init(arguments);
            int rank = MPI.COMM_WORLD.getRank();
            if (arguments[0].equals("early") && rank == 0) {
                System.exit(3);
            }
            MPI.Finalize();
            while (rank == 1 && !isJvmExiting()) {
                Thread.onSpinWait();
            }
            System.out.println("rank " + rank);
            System.exit(0);
        }

        private static boolean isJvmExiting() {
            try {
                Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
                return false;
            } catch (IllegalStateException exiting) {
                return true;
            }
        }
    }
}
