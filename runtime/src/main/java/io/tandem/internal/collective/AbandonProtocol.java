package io.tandem.internal.collective;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.internal.message.Channel;
import io.tandem.internal.message.PostOffice;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * A rank whose collective fails tells the other members, which would otherwise wait for its steps for ever. One that
 * has not made the call yet fails when it does.
 *
 * <pre>
 * ABANDON(address, reason) + text  ──►
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // All ranks of a job run the same version.
final class AbandonProtocol implements Protocol {
    private static final int LONGEST_TEXT = 2000;

    private final PostOffice office;
    private final Int2ObjectHashMap<byte[]> textsArriving = new Int2ObjectHashMap<>();

    AbandonProtocol(PostOffice office) {
        this.office = office;
    }

    static void tell(Team team, int member, int tag, Failure why) {
        Bytes text = Bytes.of(why.text()
                .substring(0, Math.min(why.text().length(), LONGEST_TEXT))
                .getBytes(UTF_8));
        Header header = new Header()
                .set(Frame.ABANDON.type(why.reason().ordinal()), team.channel().address(member, tag), 0, 0);
        Peer peer = team.office().engine().peer(team.context().group().worldRank(member));
        peer.outbox().send(header, text, 0, (int) text.byteSize(), null);
    }

    @Override
    public void begin(Peer peer, Frame frame, Header header, int payloadBytes) {
        byte[] text = new byte[payloadBytes];
        textsArriving.put(peer.rank(), text);
        peer.sink().aim(Bytes.of(text), 0, payloadBytes);
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        Failure why = new Failure(
                Reason.values()[Frame.detail(header)], new String(textsArriving.remove(peer.rank()), UTF_8));
        Channel channel = office.channelFor(header.first);
        int tag = Channel.tagOf(header.first);
        if (channel == null && why.reason() == Reason.MISMATCH) {
            // The communicator is closed, so its members are forgotten.
            office.engine().peers().spoilTallies();
        }
        if (channel == null || channel.mailbox().abandonment(tag) != null) {
            return;
        }
        office.abandon(channel, tag, why);
        channel.context().collectiveFailed(why);
        Execution execution = Audit.find(office, channel, tag);
        if (execution != null) {
            execution.abandon(why, false);
        }
    }
}
