package io.tandem;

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

    /** Returns Tandem's version, such as {@code 0.1.0}. */
    public static String version() {
        return Objects.requireNonNullElse(Tandem.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
