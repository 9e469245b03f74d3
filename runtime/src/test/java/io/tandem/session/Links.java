package io.tandem.session;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tandem.Communicator;
import io.tandem.SessionBuilder;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.Transport;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The three kinds of link. A job on them follows {@code TANDEM_PROGRESS} unless its test names a policy. */
public enum Links {
    IN_PROCESS,
    SHM,
    TCP;

    /** What one rank does. */
    public interface Body {
        void run(Communicator world) throws Exception;
    }

    /** Returns what stands for TCP. The long profile runs the suites once more for each transport of UCX. */
    public static Transport betweenHosts() {
        return Boolean.getBoolean("links.ucx") ? ucx() : Transport.TCP;
    }

    /** Skips the test where UCX is not installed. */
    public static Transport ucx() {
        assumeTrue(Ucx.IS_INSTALLED, "libucp is not installed; Debian has it in libucx0");
        return Transport.UCX;
    }

    private static final class Ucx {
        static final boolean IS_INSTALLED = isUcxInstalled();
    }

    private static boolean isUcxInstalled() {
        try {
            Tandem.builder().transport(Transport.UCX).runLocal(1, _ -> {});
            return true;
        } catch (TandemException e) {
            return !e.getMessage().contains("was not found") && !e.getMessage().contains("Linux");
        }
    }

    public SessionBuilder builder() {
        return switch (this) {
            case IN_PROCESS -> Tandem.builder();
            case SHM -> Tandem.builder().transport(Transport.SHM);
            case TCP -> Tandem.builder().transport(betweenHosts());
        };
    }

    public SessionBuilder under(Policy policy) {
        return builder().progress(policy.create());
    }

    /** Runs the same body on every rank. */
    public void run(int ranks, Body body) {
        builder().runLocal(ranks, session -> body.run(session.world()));
    }

    /** Runs a rank for each body. */
    public void run(Body... bodies) {
        run(builder(), bodies);
    }

    /** As {@link #run(Body...)}, with other settings. */
    public static void run(SessionBuilder builder, Body... bodies) {
        builder.runLocal(bodies.length, session -> bodies[session.rank()].run(session.world()));
    }

    /** Returns every link with every policy. */
    public static Stream<Arguments> withEveryPolicy() {
        return Stream.of(values())
                .flatMap(links -> Stream.of(Policy.values()).map(policy -> Arguments.of(links, policy)));
    }
}
