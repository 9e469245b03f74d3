package io.tandem.internal.collective;

import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.internal.engine.Tally;
import io.tandem.internal.message.Channel;
import io.tandem.internal.message.PostOffice;
import io.tandem.transport.internal.Header;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the disagreements on a collective that its own messages do not show. Ranks that wait for each other send nothing,
 * so one that has waited for a while says in which call:
 *
 * <pre>
 * AWAITING(address, signature, address for the answer)  ──►
 *                                                       ◄──  FINISHED(address), if that call is over here
 * </pre>
 *
 * <p>Ranks that only send to each other succeed. Their next collective finds the messages that nobody took, and failing
 * that, they compare their {@link Tally} when they close.
 */
final class Audit implements Protocol {
    /** A peer may not have come to the call yet, so the question is repeated, though seldom. */
    private static final int REVIEWS_BETWEEN_QUESTIONS = 8;

    private final PostOffice office;
    private final Set<Team> teams = new HashSet<>();

    Audit(PostOffice office) {
        this.office = office;
    }

    void open(Team team) {
        teams.add(team);
    }

    void close(Team team) {
        if (teams.remove(team)) {
            team.settleTallies();
        }
    }

    @Override
    public void closing() {
        teams.forEach(Team::settleTallies);
    }

    @Override
    public @Nullable Failure lastFinding() {
        for (Team team : teams) {
            Failure leftover = team.takeLeftover();
            if (leftover != null) {
                return leftover;
            }
        }
        return null;
    }

    /**
     * A collective with a dead member gets one review's time, in case that member had done its part. It may otherwise wait
     * for a live one, which has heard of the death and will never make the call.
     */
    @Override
    public void review() {
        for (Execution execution : executions(office)) {
            int[] failed = execution.team.context().failedMembers();
            if (failed.length > 0 && execution.reviewsSinceDeath++ > 0) {
                execution.abandon(execution.team.context().peer(failed[0]).closedFailure(), true);
            } else if (execution.reviews++ % REVIEWS_BETWEEN_QUESTIONS == 1) {
                ask(execution);
            }
        }
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        Channel channel = office.channelFor(header.first);
        int tag = Channel.tagOf(header.first);
        Execution execution = find(office, channel, tag);
        if (execution == null) {
            if (frame == Frame.AWAITING && (channel == null || channel.mailbox().hasGivenOut(tag))) {
                peer.outbox().signal(Frame.FINISHED.type(), header.third, 0, 0, null);
            }
            return;
        }
        int other = execution.team.context().group().rankOf(peer.rank());
        if (frame == Frame.AWAITING && !Signature.isSameCall(header.second, execution.signature())) {
            int self = execution.team.context().rank();
            fail(execution, Signature.describeWait(other, header.second, self, execution.signature()));
        } else if (frame == Frame.FINISHED && execution.needs().worldRanks().contains(peer.rank())) {
            // All that the peer sent in that call has come before this frame.
            fail(
                    execution,
                    "it waits for rank " + other + ", which is past that call; they differ in the call or its root");
        }
    }

    /** Returns what carries out the call with a tag, if that is under way. */
    static @Nullable Execution find(PostOffice office, @Nullable Channel channel, int tag) {
        for (Execution execution : executions(office)) {
            if (execution.team.channel().equals(channel) && execution.tag() == tag) {
                return execution;
            }
        }
        return null;
    }

    private void ask(Execution execution) {
        Team team = execution.team;
        long home = team.channel().address(team.context().rank(), execution.tag());
        for (int rank : execution.needs().worldRanks()) {
            long address = team.channel().address(team.context().group().rankOf(rank), execution.tag());
            office.engine()
                    .peer(rank)
                    .outbox()
                    .signal(Frame.AWAITING.type(), address, execution.signature(), home, null);
        }
    }

    private static void fail(Execution execution, String text) {
        execution.abandon(new Failure(Reason.MISMATCH, text), true);
    }

    private static List<Execution> executions(PostOffice office) {
        List<Execution> executions = new ArrayList<>();
        for (Operation operation : office.engine().pendingOperations()) {
            Execution execution = operation instanceof CollectiveCall call ? call.running() : null;
            if (execution != null) {
                executions.add(execution);
            }
        }
        return executions;
    }
}
