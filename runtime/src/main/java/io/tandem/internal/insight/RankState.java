package io.tandem.internal.insight;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.news.Ranks;
import io.tandem.internal.window.LockProtocol.Application;
import io.tandem.internal.window.LockProtocol.Contest;
import java.net.ProtocolException;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * What a rank is doing, for a hang report.
 *
 * @param bytesMoved grows while the rank's links carry anything
 * @param activity what the thread that opened the session does, or empty if it can only wait for the waiting threads
 * @param locks those of this rank's windows for which ranks are waiting
 * @param unreceived a summary of the messages that have arrived and match nothing, or empty
 */
public record RankState(
        long bytesMoved,
        String activity,
        List<Wait> waits,
        List<Collective> collectives,
        List<Contest> locks,
        String unreceived) {
    /** The question to which a rank answers with its {@link #encode}d state. */
    public static final String QUESTION = "state";

    /** The same question from a {@link Watchdog}, whose report makes those of the other ranks needless. */
    static final String ALARM = "alarm";

    private static final int LONGEST_TEXT = 1000;

    /**
     * A thread that is blocked in Tandem.
     *
     * @param lockTicket the number under which it has asked for a window's lock, or 0
     */
    public record Wait(String thread, String operation, String place, Needs needs, long lockTicket) {
        Wait heldUpBy(Set<Integer> holders) {
            if (holders.isEmpty()) {
                return this;
            }
            BitSet ranks = new BitSet();
            holders.forEach(ranks::set);
            String held = operation + ", held by " + Ranks.list(ranks);
            return new Wait(thread, held, place, new Needs(holders, false), lockTicket);
        }
    }

    /**
     * A collective that is pending.
     *
     * @param identity the same on every rank for the calls that must meet
     * @param name says which call of which communicator it is
     * @param arguments what the ranks must agree on
     */
    public record Collective(String identity, String name, String arguments) {}

    /** Returns the state of a rank of which nothing else is known. */
    static RankState doing(String activity) {
        return new RankState(0, activity, List.of(), List.of(), List.of(), "");
    }

    RankState withWaits(List<Wait> others) {
        return new RankState(bytesMoved, activity, others, collectives, locks, unreceived);
    }

    /** Returns whether the rank has moved nothing, and waits for the same, since an earlier look. */
    public boolean standsStillSince(RankState earlier) {
        return bytesMoved == earlier.bytesMoved && waits.equals(earlier.waits);
    }

    public String encode() {
        return Base64.getEncoder().encodeToString(Packet.encodeAll(List.of(this), RankState::write));
    }

    public static RankState decode(String answer) {
        return Packet.decodeAll(Base64.getDecoder().decode(answer), RankState::read)
                .getFirst();
    }

    private void write(Packet packet) {
        packet.put(bytesMoved);
        packet.put(brief(activity));
        packet.putAll(waits, (wait, out) -> {
            out.put(brief(wait.thread()));
            out.put(brief(wait.operation()));
            out.put(brief(wait.place()));
            out.putAll(wait.needs().worldRanks(), (rank, to) -> to.put(rank));
            out.put(wait.needs().anyOne());
            out.put(wait.lockTicket());
        });
        packet.putAll(collectives, (collective, out) -> {
            out.put(brief(collective.identity()));
            out.put(brief(collective.name()));
            out.put(brief(collective.arguments()));
        });
        packet.putAll(locks, (lock, out) -> {
            out.putAll(lock.holders(), (rank, to) -> to.put(rank));
            out.putAll(
                    lock.queue(),
                    (application, to) -> to.put(application.rank()).put(application.ticket()));
        });
        packet.put(brief(unreceived));
    }

    private static RankState read(Packet packet) throws ProtocolException {
        return new RankState(
                packet.nextLong(),
                packet.nextText(),
                packet.nextAll(
                        in -> new Wait(in.nextText(), in.nextText(), in.nextText(), readNeeds(in), in.nextLong())),
                packet.nextAll(in -> new Collective(in.nextText(), in.nextText(), in.nextText())),
                packet.nextAll(RankState::readContest),
                packet.nextText());
    }

    private static Needs readNeeds(Packet in) throws ProtocolException {
        return new Needs(Set.copyOf(in.nextAll(Packet::nextInt)), in.nextBoolean());
    }

    private static Contest readContest(Packet in) throws ProtocolException {
        return new Contest(
                Set.copyOf(in.nextAll(Packet::nextInt)),
                in.nextAll(each -> new Application(each.nextInt(), each.nextLong())));
    }

    static String brief(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
    }
}
