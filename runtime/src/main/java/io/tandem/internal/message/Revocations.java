package io.tandem.internal.message;

import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Header;

/**
 * Takes a communicator out of use on all its members. Each passes the news to all the others, since the first may die
 * half way. Transfers that have met their other side run to their end.
 *
 * <pre>
 * REVOKE(address)  ──►
 * </pre>
 */
final class Revocations implements Protocol {
    private static final Failure REVOKED = new Failure(Reason.REVOKED, "that communicator has been revoked");

    private final Engine engine;
    private final PostOffice office;

    Revocations(Engine engine, PostOffice office) {
        this.engine = engine;
        this.office = office;
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        Channel channel = office.channelFor(header.first);
        if (channel != null) {
            revoke(channel.context());
        }
    }

    void revoke(Context context) {
        if (context.messages().mailbox().revocation != null) {
            return;
        }
        engine.peers().spoilTallies();
        context.channels().forEach(channel -> channel.mailbox().revocation = REVOKED);
        passOn(context);
        for (Channel channel : context.channels()) {
            office.empty(channel.mailbox(), false);
            channel.mailbox().posted.all().forEach(receive -> receive.withdraw(REVOKED));
            channel.mailbox().probes.all().forEach(probe -> probe.withdraw(REVOKED));
        }
        office.rendezvous().withdrawAll(context, REVOKED);
    }

    /** Tells the members, if the context is revoked and knows by now who they are. */
    void passOn(Context context) {
        if (context.messages().mailbox().revocation != null && context.isFormed()) {
            for (int member = 0; member < context.size(); member++) {
                long address = context.messages().address(member, 0);
                context.peer(member).outbox().signal(Frame.REVOKE.type(), address, 0, 0, null);
            }
        }
    }
}
