package io.tandem.collective;

import io.tandem.Communicator;
import io.tandem.ProgressPolicy;
import io.tandem.SessionBuilder;
import io.tandem.Tandem;
import io.tandem.Transport;
import java.util.List;
import java.util.stream.Stream;

/** The links and the progress policy of a job. */
record Setup(Link link, Policy policy) {
    enum Link {
        IN_PROCESS,
        SHM,
        TCP
    }

    enum Policy {
        CALLER,
        ASYNC,
        DEDICATED
    }

    interface Body {
        void run(Communicator world) throws Exception;
    }

    /** The cheapest, for behaviour that depends on neither. */
    static final Setup PLAIN = new Setup(Link.IN_PROCESS, Policy.CALLER);

    static Stream<Setup> all() {
        return Stream.of(Link.values())
                .flatMap(link -> Stream.of(Policy.values()).map(policy -> new Setup(link, policy)));
    }

    /** Returns each link and each policy once. */
    static List<Setup> few() {
        return List.of(PLAIN, new Setup(Link.SHM, Policy.DEDICATED), new Setup(Link.TCP, Policy.ASYNC));
    }

    SessionBuilder builder() {
        SessionBuilder builder = Tandem.builder()
                .progress(
                        switch (policy) {
                            case CALLER -> ProgressPolicy.caller();
                            case ASYNC -> ProgressPolicy.async();
                            case DEDICATED -> ProgressPolicy.dedicated();
                        });
        return switch (link) {
            case IN_PROCESS -> builder;
            case SHM -> builder.transport(Transport.SHM);
            case TCP -> builder.transport(Transport.TCP);
        };
    }

    void run(int ranks, Body body) {
        builder().runLocal(ranks, session -> body.run(session.world()));
    }

    @Override
    public String toString() {
        return link + " " + policy;
    }
}
