package io.tandem.internal.job;

import java.util.function.Consumer;

/** The coordinator's view of one proven connection. */
final class Caller {
    final int rank;
    private final Consumer<Frame> outbox;
    boolean welcomed;
    boolean joining;
    int openSessions;

    Caller(int rank, Consumer<Frame> outbox) {
        this.rank = rank;
        this.outbox = outbox;
    }

    void send(Frame frame) {
        outbox.accept(frame);
    }

    boolean isInSession() {
        return joining || openSessions > 0;
    }
}
