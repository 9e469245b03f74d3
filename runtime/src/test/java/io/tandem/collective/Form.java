package io.tandem.collective;

import io.tandem.Collectives;
import io.tandem.Communicator;
import io.tandem.Plan;
import io.tandem.Request;
import java.util.function.Function;

/** The three ways to use a collective. */
enum Form {
    RUN,
    START,
    PLAN;

    /** Returns what carries out the call and waits for it, as often as it is run. */
    Runnable prepare(Communicator communicator, Function<Collectives<?>, Object> call) {
        return switch (this) {
            case RUN ->
                () -> {
                    var _ = call.apply(communicator);
                };
            case START -> () -> ((Request) call.apply(communicator.start())).await();
            case PLAN -> ((Plan<?>) call.apply(communicator.plan()))::run;
        };
    }
}
