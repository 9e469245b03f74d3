package io.tandem.internal.session;

import io.tandem.PointToPoint;
import io.tandem.Span;
import io.tandem.internal.job.link.Line;
import io.tandem.internal.message.Messenger;
import io.tandem.internal.message.PostOffice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The way by which the leaders of two groups talk. */
interface Bridge extends AutoCloseable {
    /** Sends some bytes, and returns those that the other leader has sent. */
    byte[] swap(byte[] own) throws IOException;

    @Override
    default void close() {}

    static Bridge over(Line line) {
        return new Bridge() {
            @Override
            public byte[] swap(byte[] own) throws IOException {
                return line.swap(own);
            }

            @Override
            public void close() {
                line.close();
            }
        };
    }

    /** Takes the channel that none of the user's receives can reach. */
    static Bridge over(PostOffice office, @Nullable PointToPoint communicator, int other, int tag) {
        if (!(communicator instanceof Messaging shared)) {
            throw new IllegalArgumentException("the leader needs a communicator that has both leaders");
        }
        shared.context().requireMember(other, "createIntercommunicator", "remote leader");
        Messenger messenger = new Messenger(office, shared.context().housekeeping());
        return own -> {
            int[] length = new int[1];
            messenger.sendrecv(Span.of(new int[] {own.length}), other, tag, Span.of(length), other, tag);
            byte[] theirs = new byte[length[0]];
            messenger.sendrecv(Span.of(own), other, tag, Span.of(theirs), other, tag);
            return theirs;
        };
    }
}
