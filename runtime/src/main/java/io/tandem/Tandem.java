package io.tandem;

import io.tandem.internal.job.Invitation;
import io.tandem.internal.program.LocalMain;
import io.tandem.internal.session.LocalRun;
import java.util.Arrays;
import java.util.Objects;

/**
 * Where a program starts.
 *
 * {@snippet :
 * try (Session session = Tandem.open()) {
 *     long[] sum = {session.rank()};
 *     session.world().allreduce(Span.of(sum), Reduction.SUM);
 * }
 * }
 */
public final class Tandem {
    private Tandem() {}

    /** Joins the job that the {@code TANDEM_*} variables describe. Without them, opens a job of one rank. */
    public static Session open() {
        return builder().open();
    }

    /** Returns a builder, for settings that come from code. */
    public static SessionBuilder builder() {
        return new SessionBuilder(System.getenv());
    }

    /** Runs a job whose ranks are threads of this JVM, for unit tests and debuggers. */
    public static void runLocal(int ranks, RankBody body) {
        builder().runLocal(ranks, body);
    }

    /**
     * Runs the calling class's {@code main} on ranks that are threads of this JVM, for an IDE's Run and Debug buttons.
     * Each rank has its own copy of the program's static fields, so programs of package {@code mpi} work too. In a thread
     * or a JVM that is a rank already, as under {@code tandem run}, this does nothing.
     *
     * {@snippet :
     * public static void main(String[] args) {
     *     if (Tandem.runAsRanks(4, args)) return;
     *     // what each rank does
     * }
     * }
     *
     * @return true when the ranks have ended, and false at once if the caller is a rank
     * @throws TandemException if a rank throws; its exception is the cause
     */
    public static boolean runAsRanks(int ranks, String... arguments) {
        if (LocalRun.isInside() || Invitation.isIn(System.getenv())) {
            return false;
        }
        Class<?> caller = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .getCallerClass();
        LocalMain.run(ranks, caller.getName(), caller.getClassLoader(), arguments);
        return true;
    }

    /**
     * Does the same as {@link #runAsRanks} for a program that is left unchanged.
     *
     * @param arguments {@code -n}, the number of ranks, the program's class, and then its own arguments
     * @throws IllegalArgumentException if they are malformed, or the class has no {@code main}
     */
    public static void main(String... arguments) {
        if (arguments.length < 3 || !arguments[0].matches("-np?") || !arguments[1].matches("[0-9]{1,9}")) {
            throw new IllegalArgumentException(
                    "the arguments must be -n RANKS CLASS [ARGUMENT...], but are " + Arrays.toString(arguments));
        }
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
        String[] rest = Arrays.copyOfRange(arguments, 3, arguments.length);
        LocalMain.run(Integer.parseInt(arguments[1]), arguments[2], loader, rest);
    }

    /** Returns Tandem's version, such as {@code 0.1.0}. */
    public static String version() {
        Module module = Tandem.class.getModule();
        // A module's packages know nothing of its manifest.
        String version = module.isNamed()
                ? module.getDescriptor().rawVersion().orElse(null)
                : Tandem.class.getPackage().getImplementationVersion();
        return Objects.requireNonNullElse(version, "unpackaged");
    }
}
