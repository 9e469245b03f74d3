package io.tandem.simulation;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import java.util.Arrays;

/** One message. Its receiver collects it in this step if the send blocks, and otherwise now or when it settles up. */
final class Letter implements Step {
    final Circle circle;
    final int source;
    final int destination;
    final int tag;
    final byte[] content;

    private final boolean synchronous;
    private final boolean blocking;
    private boolean sent;

    Letter(Dice dice, Circle circle, int source, int destination, int bytes) {
        this.circle = circle;
        this.source = source;
        this.destination = destination;
        this.tag = dice.oneOf(0, 0, 1, 1, 2, Integer.MAX_VALUE);
        this.content = dice.bytes(bytes);
        this.synchronous = dice.oneIn(5);
        this.blocking = source != destination && dice.oneIn(6);
    }

    boolean wasSent() {
        return sent;
    }

    @Override
    public void play(Player player) {
        int rank = circle.rankOf(player);
        if (rank == source) {
            send(player, player.communicator(circle));
        }
        if (rank == destination) {
            player.inbox(circle).expect(this, blocking);
        }
    }

    /** The buffer is overwritten as soon as the send is done, which shows if anything still reads it. */
    private void send(Player player, Communicator communicator) {
        byte[] buffer = content.clone();
        Span data = Span.of(buffer);
        Runnable overwrite = () -> Arrays.fill(buffer, (byte) -1);
        sent = true;
        if (!blocking) {
            Request request = synchronous
                    ? communicator.issend(data, destination, tag)
                    : communicator.isend(data, destination, tag);
            player.sendInBackground(request, overwrite);
            return;
        }
        if (synchronous) {
            communicator.ssend(data, destination, tag);
        } else {
            communicator.send(data, destination, tag);
        }
        overwrite.run();
    }

    @Override
    public String toString() {
        return "%s%s of %d bytes from %d to %d with tag %d on %s"
                .formatted(
                        blocking ? "" : "i",
                        synchronous ? "ssend" : "send",
                        content.length,
                        source,
                        destination,
                        tag,
                        circle);
    }
}
