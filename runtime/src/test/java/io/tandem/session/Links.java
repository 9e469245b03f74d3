package io.tandem.session;

import io.tandem.Communicator;
import io.tandem.SessionBuilder;
import io.tandem.Tandem;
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

    public SessionBuilder builder() {
        return switch (this) {
            case IN_PROCESS -> Tandem.builder();
            case SHM -> Tandem.builder().transport(Transport.SHM);
            case TCP -> Tandem.builder().transport(Transport.TCP);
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
