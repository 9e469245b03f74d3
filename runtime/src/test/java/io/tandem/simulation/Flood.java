package io.tandem.simulation;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * More eager messages than their sender has credit for, which the receiver leaves alone until a later step. The sends
 * that are done before then are those that it stores: never more than the budget, nor much less, even in a second flood.
 */
final class Flood {
    static final int MESSAGE_BYTES = 64 * 1024;

    private static final int BUDGET_BYTES = 4 * 1024 * 1024;

    /** The receiver may owe a quarter of the budget, and the program's other messages take some. */
    private static final int LEAST_STORED_BYTES = BUDGET_BYTES / 2;

    private static final int MESSAGES = BUDGET_BYTES / MESSAGE_BYTES + 8;
    private static final byte[] NOISE = new Dice(0).bytes(MESSAGE_BYTES + MESSAGES);
    private static final int DATA = 0;
    private static final int SIGNAL = 1;

    private final int sender;
    private final int receiver;
    private final Communicator[] own;
    private final List<Request> sends = new ArrayList<>();

    Flood(int ranks, int sender, int receiver) {
        this.sender = sender;
        this.receiver = receiver;
        this.own = new Communicator[ranks];
    }

    Step pour(Circle world) {
        return new Step.Named("flood from " + sender + " to " + receiver, player -> {
            Communicator communicator = player.communicator(world).duplicate();
            own[player.rank()] = communicator;
            if (player.rank() == sender) {
                pour(communicator);
            } else if (player.rank() == receiver) {
                // This follows all credit that has been given back so far.
                communicator.send(Span.EMPTY, sender, SIGNAL);
                communicator.recv(Span.EMPTY, sender, SIGNAL);
                communicator.recv(Span.EMPTY, sender, SIGNAL);
            }
        });
    }

    Step drain() {
        return new Step.Named("drain the flood", player -> {
            if (player.rank() == sender) {
                Request.awaitAll(sends);
            } else if (player.rank() == receiver) {
                drain(own[receiver]);
            }
            own[player.rank()].close();
        });
    }

    private void pour(Communicator communicator) {
        communicator.recv(Span.EMPTY, receiver, SIGNAL);
        for (int i = 0; i < MESSAGES; i++) {
            sends.add(communicator.isend(Span.of(NOISE, i, MESSAGE_BYTES), receiver, DATA));
        }
        communicator.ssend(Span.EMPTY, receiver, SIGNAL);
        long storedBytes = sends.stream().filter(Request::test).count() * MESSAGE_BYTES;
        communicator.send(Span.EMPTY, receiver, SIGNAL);
        if (storedBytes < LEAST_STORED_BYTES || storedBytes > BUDGET_BYTES) {
            throw new AssertionError(
                    "the receiver of a flood stored " + storedBytes + " bytes on a budget of " + BUDGET_BYTES);
        }
    }

    private void drain(Communicator communicator) {
        byte[] buffer = new byte[MESSAGE_BYTES];
        for (int i = 0; i < MESSAGES; i++) {
            communicator.recv(Span.of(buffer), sender, DATA);
            if (!Arrays.equals(buffer, 0, MESSAGE_BYTES, NOISE, i, i + MESSAGE_BYTES)) {
                throw new AssertionError("message " + i + " of a flood is wrong");
            }
        }
    }
}
