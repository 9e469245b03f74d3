package io.tandem.internal.agreement;

import io.tandem.internal.engine.Departure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.internal.message.Channel;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.PostOffice;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives the surviving members of a communicator the same list of their votes. The leader is the first member that is
 * neither dead nor closed.
 *
 * <pre>
 * a member                              the leader
 *                             ◄──  SUMMONS(address, own address)
 * VOTE(address, own address, vote)  ──►
 *                             ◄──  PROPOSAL(address, offset, length) + list     once all have voted
 * ACCEPT(address)             ──►
 *                             ◄──  DECISION(address, offset, length) + list     once all have accepted
 * </pre>
 *
 * <p>When a leader dies, the members vote again to the next. If anyone has decided, then all had accepted that list, the new
 * leader too; so a leader that has accepted a list proposes it again. A member passes the decision to all the others before
 * it returns, and so owes them nothing afterwards. In place of a tag, an address counts the communicator's agreements.
 *
 * <p>A rank that has closed the communicator, or failed to make it, answers a summons or a vote with LEFT(address).
 */
public final class AgreementProtocol implements Protocol, Consumer<Context> {
    /** What the list holds for a member that has died or closed. */
    public static final int ABSENT = -1;

    /** Negative, so that a flag is never taken for a number. */
    private static final int NO = -2;

    private static final int YES = -3;

    private final PostOffice office;
    private final Int2ObjectHashMap<Ballot> ballotsByContext = new Int2ObjectHashMap<>();
    private final Int2ObjectHashMap<int[]> listsArriving = new Int2ObjectHashMap<>();

    public AgreementProtocol(PostOffice office) {
        this.office = office;
        office.onClose(this);
        office.engine()
                .serve(this, Frame.SUMMONS, Frame.VOTE, Frame.LEFT, Frame.PROPOSAL, Frame.ACCEPT, Frame.DECISION);
    }

    /** Collective: returns whether all surviving members gave true. Safe from any thread, as is the next. */
    public boolean agree(Context context, boolean flag) {
        return Arrays.stream(gather(context, "agree", flag ? YES : NO)).noneMatch(vote -> vote == NO);
    }

    /** Collective: returns each member's number, which is not negative, or {@link #ABSENT}. */
    public int[] gather(Context context, String call, int vote) {
        context.requireUsable(call);
        Agreement agreement = new Agreement(office.engine(), this, context, call, vote);
        agreement.run();
        return agreement.decision();
    }

    @Override
    public void accept(Context closed) {
        Ballot ballot = ballotsByContext.get(closed.ownId());
        if (ballot != null && !ballot.isUnderWay()) {
            ballotsByContext.remove(closed.ownId()).leave();
        }
    }

    @Override
    public void begin(Peer peer, Frame frame, Header header, int payloadBytes) {
        if (frame == Frame.PROPOSAL || frame == Frame.DECISION) {
            if (header.second == 0) {
                listsArriving.put(peer.rank(), new int[Math.clamp(header.third, 0, Ballot.MOST_MEMBERS)]);
            }
            peer.sink().aim(bytesOf(listsArriving.get(peer.rank())), header.second, payloadBytes);
        }
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        boolean hasList = frame == Frame.PROPOSAL || frame == Frame.DECISION;
        if (hasList && header.second + payloadBytes < header.third * Integer.BYTES) {
            return;
        }
        int[] list = listsArriving.remove(peer.rank());
        Ballot ballot = ballotAt(header.first);
        if (ballot == null && (frame == Frame.SUMMONS || frame == Frame.VOTE)) {
            peer.outbox().signal(Frame.LEFT.type(), header.second, 0, 0, null);
        }
        if (ballot == null || peer.hasFailed() || ballot.number() != Channel.tagOf(header.first)) {
            return;
        }
        switch (frame) {
            case SUMMONS -> ballot.noteWaiter(peer, header.second);
            case VOTE -> {
                ballot.noteWaiter(peer, header.second);
                ballot.takeVote(peer, (int) header.third);
            }
            case LEFT -> ballot.takeLeave(peer);
            case PROPOSAL -> ballot.takeProposal(peer, list);
            case ACCEPT -> ballot.takeAcceptance(peer);
            default -> ballot.decide(list);
        }
    }

    @Override
    public void peerClosed(Peer peer) {
        List.copyOf(ballotsByContext.values()).forEach(Ballot::advance);
    }

    Ballot ballotOf(Context context) {
        return ballotsByContext.computeIfAbsent(context.ownId(), _ -> new Ballot(context));
    }

    /** Sends a list in pieces that any link takes whole. */
    static void send(Peer peer, Frame frame, long address, int[] list, @Nullable Departure listener) {
        Bytes bytes = bytesOf(list);
        for (long offset = 0; offset < bytes.byteSize(); offset += Link.SMALLEST_EAGER_BYTES) {
            int length = (int) Math.min(Link.SMALLEST_EAGER_BYTES, bytes.byteSize() - offset);
            Header header = new Header().set(frame.type(), address, offset, list.length);
            peer.outbox().send(header, bytes, offset, length, offset + length < bytes.byteSize() ? null : listener);
        }
    }

    /** A vote may come before this rank has made the call, or even knows the communicator's members. */
    private @Nullable Ballot ballotAt(long address) {
        Channel channel = office.channelFor(address);
        return channel == null || channel.context().isClosed()
                ? ballotsByContext.get(Channel.mailboxIdOf(address))
                : ballotOf(channel.context());
    }

    private static Bytes bytesOf(int[] list) {
        return new Bytes(MemorySegment.ofArray(list));
    }
}
