package io.tandem.collective;

import io.tandem.SessionBuilder;
import io.tandem.session.Links;
import io.tandem.session.Policy;
import java.util.List;
import java.util.stream.Stream;

/** The links and the progress policy of a job. */
record Setup(Links links, Policy policy) {
    /** The cheapest, for behaviour that depends on neither. */
    static final Setup PLAIN = new Setup(Links.IN_PROCESS, Policy.CALLER);

    static Stream<Setup> all() {
        return Stream.of(Links.values())
                .flatMap(links -> Stream.of(Policy.values()).map(policy -> new Setup(links, policy)));
    }

    /** Returns each link and each policy once. */
    static List<Setup> few() {
        return List.of(PLAIN, new Setup(Links.SHM, Policy.DEDICATED), new Setup(Links.TCP, Policy.ASYNC));
    }

    SessionBuilder builder() {
        return links.under(policy);
    }

    void run(int ranks, Links.Body body) {
        builder().runLocal(ranks, session -> body.run(session.world()));
    }

    @Override
    public String toString() {
        return links + " " + policy;
    }
}
