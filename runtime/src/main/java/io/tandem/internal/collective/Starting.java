package io.tandem.internal.collective;

import io.tandem.Blocks;
import io.tandem.Exchange;
import io.tandem.Request;
import io.tandem.Span;

/** The collectives that return a request. */
public final class Starting extends CollectiveForm<Request> {
    public Starting(Team team) {
        super(team);
    }

    public Exchange ialltoall(Span send, Span receive) {
        return launch(exchange(send, receive));
    }

    public Exchange ialltoallv(Blocks send, Blocks receive) {
        return launch(exchange(send, receive));
    }

    @Override
    CollectiveCall blankCall() {
        return new CollectiveCall(team);
    }

    @Override
    Request use(CollectiveCall call) {
        return launch(call);
    }

    private static <C extends CollectiveCall> C launch(C call) {
        call.requireShared();
        call.launch();
        return call;
    }
}
