package io.tandem.internal.collective;

import io.tandem.Blocks;
import io.tandem.Exchange;
import io.tandem.Plan;
import io.tandem.Planner;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.internal.engine.Buffers;

/** The collectives that return a plan: a call that keeps its execution. */
public final class Planning extends CollectiveForm<Plan<Request>> implements Planner {
    public Planning(Team team) {
        super(team);
    }

    @Override
    public Plan<Exchange> ialltoall(Span send, Span receive) {
        ExchangeCall call = exchange(send, receive);
        return new KeptCall<>(call, call);
    }

    @Override
    public Plan<Exchange> ialltoallv(Blocks send, Blocks receive) {
        ExchangeCall call = exchange(send, receive);
        return new KeptCall<>(call, call);
    }

    @Override
    CollectiveCall blankCall() {
        return new CollectiveCall(team);
    }

    @Override
    Plan<Request> use(CollectiveCall call) {
        return new KeptCall<>(call, call);
    }

    private static final class KeptCall<R extends Request> implements Plan<R> {
        private final CollectiveCall call;
        private final R request;
        private boolean everStarted;

        KeptCall(CollectiveCall call, R request) {
            this.call = call;
            this.request = request;
            call.requireShared();
            call.planned = new Execution(call.team);
        }

        @Override
        public synchronized R start() {
            if (everStarted && !call.isDone()) {
                throw new IllegalStateException("the plan of " + call + " cannot start: its last start is not done");
            }
            call.team.context().requireUsable(call.name());
            Buffers.requireOpen(call.send, call.name());
            Buffers.requireOpen(call.receive, call.name());
            call.launch();
            everStarted = true;
            return request;
        }

        @Override
        public void run() {
            start();
            call.awaitOrGiveUp();
            call.throwIfFailed();
        }
    }
}
