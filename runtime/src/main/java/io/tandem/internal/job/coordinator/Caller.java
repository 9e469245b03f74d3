package io.tandem.internal.job.coordinator;

import io.tandem.internal.codec.Packet;
import java.util.function.Consumer;

/** The coordinator's view of one proven connection. */
public final class Caller {
    final int rank;
    private final Consumer<Packet> outbox;
    boolean welcomed;
    boolean joining;
    int openSessions;

    public Caller(int rank, Consumer<Packet> outbox) {
        this.rank = rank;
        this.outbox = outbox;
    }

    void send(Packet packet) {
        outbox.accept(packet);
    }

    boolean isInSession() {
        return joining || openSessions > 0;
    }
}
