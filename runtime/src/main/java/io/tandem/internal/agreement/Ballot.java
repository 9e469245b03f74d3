package io.tandem.internal.agreement;

import static io.tandem.internal.agreement.AgreementProtocol.ABSENT;

import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.message.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.agrona.collections.Int2IntHashMap;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

/** How far one member has got in its communicator's present or next agreement, by the rules of {@link AgreementProtocol}. */
final class Ballot {
    static final int MOST_MEMBERS = 1 << 20;

    private final Context context;
    private final Int2IntHashMap votesByPeer = new Int2IntHashMap(ABSENT);
    private final IntHashSet peersThatAccepted = new IntHashSet();
    private final IntHashSet peersThatLeft = new IntHashSet();
    private final Map<Peer, Long> addressesOfWaiters = new LinkedHashMap<>();
    private int number;
    private @Nullable Agreement call;
    private int leader = ABSENT;
    private int @Nullable [] accepted;
    private boolean hasProposed;

    Ballot(Context context) {
        this.context = context;
    }

    int number() {
        return number;
    }

    boolean isUnderWay() {
        return call != null;
    }

    void open(Agreement agreement) {
        call = agreement;
        advance();
    }

    void giveUp() {
        call = null;
    }

    void noteWaiter(Peer peer, long address) {
        addressesOfWaiters.put(peer, address);
    }

    /** This rank will never make the call. */
    void leave() {
        addressesOfWaiters.forEach((peer, address) -> peer.outbox().signal(Frame.LEFT.type(), address, 0, 0, null));
    }

    void takeLeave(Peer member) {
        peersThatLeft.add(member.rank());
        advance();
    }

    void takeVote(Peer voter, int vote) {
        votesByPeer.put(voter.rank(), vote);
        advance();
    }

    void takeProposal(Peer proposer, int[] list) {
        if (call != null) {
            accepted = list;
            proposer.outbox()
                    .signal(Frame.ACCEPT.type(), addressOn(context.group().rankOf(proposer.rank())), 0, 0, null);
        }
    }

    void takeAcceptance(Peer member) {
        peersThatAccepted.add(member.rank());
        advance();
    }

    /** Takes whatever step the votes, the acceptances and the deaths so far allow. */
    void advance() {
        if (call == null) {
            return;
        }
        int first = present().findFirst().orElseThrow();
        if (first != leader) {
            leader = first;
            long home = addressOn(context.rank());
            context.peer(leader).outbox().signal(Frame.VOTE.type(), addressOn(leader), home, call.vote(), null);
            if (leads()) {
                awaited()
                        .forEach(member -> context.peer(member)
                                .outbox()
                                .signal(Frame.SUMMONS.type(), addressOn(member), home, 0, null));
            }
        }
        if (!leads() || awaited().findAny().isPresent()) {
            return;
        }
        if (hasProposed && accepted != null) {
            decide(accepted);
            return;
        }
        int[] list = accepted != null ? accepted : votes();
        hasProposed = true;
        present()
                .forEach(member ->
                        AgreementProtocol.send(context.peer(member), Frame.PROPOSAL, addressOn(member), list, null));
    }

    void decide(int[] list) {
        Agreement deciding = call;
        if (deciding == null) {
            return;
        }
        call = null;
        present()
                .filter(member -> member != context.rank())
                .forEach(member -> AgreementProtocol.send(
                        context.peer(member), Frame.DECISION, addressOn(member), list, deciding.oneMoreToTell()));
        number = (number + 1) & Integer.MAX_VALUE;
        votesByPeer.clear();
        addressesOfWaiters.clear();
        peersThatAccepted.clear();
        leader = ABSENT;
        accepted = null;
        hasProposed = false;
        deciding.decided(list);
    }

    Needs needs() {
        if (call == null) {
            return Needs.NOBODY;
        }
        Set<Integer> ranks = (leads() ? awaited() : IntStream.of(leader))
                .mapToObj(context.group()::worldRank)
                .collect(Collectors.toSet());
        return new Needs(ranks, false);
    }

    private boolean leads() {
        return leader == context.rank();
    }

    /** Returns the members whose vote the leader lacks or, once it has proposed, whose acceptance. */
    private IntStream awaited() {
        return present()
                .filter(member -> hasProposed
                        ? !peersThatAccepted.contains(context.peer(member).rank())
                        : !votesByPeer.containsKey(context.peer(member).rank()));
    }

    private int[] votes() {
        return IntStream.range(0, context.size())
                .map(member ->
                        isPresent(member) ? votesByPeer.get(context.peer(member).rank()) : ABSENT)
                .toArray();
    }

    private IntStream present() {
        return IntStream.range(0, context.size()).filter(this::isPresent);
    }

    private boolean isPresent(int member) {
        Peer peer = context.peer(member);
        return member == context.rank()
                || !(peer.isClosed() || peer.hasFailed() || peersThatLeft.contains(peer.rank()));
    }

    private long addressOn(int member) {
        return context.messages().address(member, number);
    }
}
