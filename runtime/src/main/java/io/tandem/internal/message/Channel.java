package io.tandem.internal.message;

import io.tandem.PointToPoint;
import java.util.ArrayList;
import java.util.List;

/** One of a communicator's separate streams of messages, so that a user's receive never takes a collective's. */
public final class Channel {
    private final Context context;
    private final int number;
    private final Mailbox mailbox = new Mailbox();

    Channel(Context context, int number) {
        this.context = context;
        this.number = number;
    }

    public Context context() {
        return context;
    }

    public Mailbox mailbox() {
        return mailbox;
    }

    /** Returns the number of this channel's mailbox on this rank. */
    public int ownId() {
        return context.ownId() + number;
    }

    /** Returns the header word that leads a message to this channel's mailbox on a member. */
    public long address(int member, int tag) {
        return (long) (context.idOn(member) + number) << 32 | tag;
    }

    long ownAddress(int tag) {
        return (long) ownId() << 32 | tag;
    }

    /** Describes the messages that wait here, if they are the user's. */
    List<String> describeEarlyMessages() {
        List<String> descriptions = new ArrayList<>();
        if (equals(context.messages())) {
            for (Arrival arrival : mailbox.early.all()) {
                descriptions.add(arrival.describe(context));
            }
        }
        return descriptions;
    }

    /** Describes what a message is addressed by, or what a receive asks for. */
    static String describe(int member, int tag) {
        return (member == PointToPoint.ANY_SOURCE ? "any rank" : "rank " + member)
                + (tag == PointToPoint.ANY_TAG ? " with any tag" : " with tag " + tag);
    }

    public static int mailboxIdOf(long address) {
        return (int) (address >>> 32);
    }

    public static int tagOf(long address) {
        return (int) address;
    }
}
