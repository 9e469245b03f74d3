package io.tandem.simulation;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.TandemException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** One rank as it walks through a program: its communicators, and what it has started and not yet waited for. */
final class Player {
    private final Session session;
    private final Program program;
    private final Dice dice;
    private final Map<Circle, Communicator> communicators = new LinkedHashMap<>();
    private final Map<Circle, Inbox> inboxes = new LinkedHashMap<>();
    private final List<Sending> sends = new ArrayList<>();
    private final List<Runnable> waits = new ArrayList<>();

    private record Sending(Request request, Runnable reuseBuffer) {}

    Player(Session session, Program program, Dice dice) {
        this.session = session;
        this.program = program;
        this.dice = dice;
        join(program.world(), session.world());
    }

    int rank() {
        return session.rank();
    }

    Dice dice() {
        return dice;
    }

    void join(Circle circle, Communicator communicator) {
        communicators.put(circle, communicator);
        inboxes.put(circle, new Inbox(communicator, program, dice));
    }

    Communicator communicator(Circle circle) {
        return communicators.get(circle);
    }

    Inbox inbox(Circle circle) {
        return inboxes.get(circle);
    }

    Map<Circle, Inbox> inboxes() {
        return inboxes;
    }

    void sendInBackground(Request request, Runnable reuseBuffer) {
        sends.add(new Sending(request, reuseBuffer));
    }

    /** Leaves a wait, and the check of its result, until {@link #settleUp}. */
    void later(Runnable wait) {
        waits.add(wait);
    }

    /** Reuses the buffers of the sends that are done, and throws if one of them has failed. */
    void reapSends() {
        for (Sending send : List.copyOf(sends)) {
            if (send.request().isDone()) {
                sends.remove(send);
                send.reuseBuffer().run();
                send.request().await();
            }
        }
    }

    /** Receives all that is due, and waits for all that was started, except perhaps for the sends. */
    void settleUp(boolean sendsToo) {
        inboxes.values().forEach(Inbox::collectAll);
        dice.shuffled(waits).forEach(Runnable::run);
        waits.clear();
        if (sendsToo) {
            Request.awaitAll(sends.stream().map(Sending::request).toList());
        }
    }

    /** Closes the session with whatever is pending. Its sends must still be delivered. Only a rank that has left early excuses a finding. */
    void close(BooleanSupplier anyLeftEarly) {
        try {
            session.close();
        } catch (TandemException e) {
            if (e.reason() != TandemException.Reason.MISMATCH || !anyLeftEarly.getAsBoolean()) {
                throw e;
            }
        }
        for (Sending send : sends) {
            if (!send.request().isDone()) {
                throw new AssertionError(send.request() + " was still pending after close");
            }
            send.reuseBuffer().run();
        }
        inboxes.values().forEach(Inbox::concludeThoseDone);
    }
}
