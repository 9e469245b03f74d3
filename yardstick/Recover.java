import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.TandemException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;

/** The twin of recover.c. Arguments: the rank to kill, and a file for the time of its death. */
public class Recover {
    private static final long WARM_UP_NS = 700_000_000;
    private static final int SIGKILL = 9;

    public static void main(String[] arguments) throws Throwable {
        int victim = Integer.parseInt(arguments[0]);
        Path note = Path.of(arguments[1]);
        try (Session session = Tandem.open()) {
            Communicator team = session.world();
            MethodHandle raise = session.rank() == victim ? linkRaise() : null;
            long startNs = System.nanoTime();
            try {
                while (true) {
                    // Rank 0's clock decides when the warm-up is over.
                    long late = session.rank() == 0 && System.nanoTime() - startNs > WARM_UP_NS ? 1 : 0;
                    if (team.allreduce(late, Reduction.SUM) > 0 && raise != null) {
                        Files.writeString(note, "0");
                        Files.writeString(note, Long.toString(System.nanoTime()));
                        var _ = (int) raise.invokeExact(SIGKILL);
                    }
                }
            } catch (TandemException e) {
                if (e.reason() != TandemException.Reason.PEER_FAILED && e.reason() != TandemException.Reason.REVOKED) {
                    throw e;
                }
            }
            team.revoke();
            team = team.shrink();
            long survivors = team.allreduce(1L, Reduction.SUM);
            long endNs = team.allreduce(System.nanoTime(), Reduction.MAX);
            if (team.rank() == 0) {
                System.out.println("recovered " + survivors + " " + (endNs - Long.parseLong(Files.readString(note))));
            }
        }
    }

    /** Returns C's raise, once it has been called with the null signal, so that linking it is not timed. */
    private static MethodHandle linkRaise() throws Throwable {
        Linker linker = Linker.nativeLinker();
        MethodHandle raise = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("raise"),
                FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));
        var _ = (int) raise.invokeExact(0);
        return raise;
    }
}
