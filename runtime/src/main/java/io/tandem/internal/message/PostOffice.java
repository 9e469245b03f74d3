package io.tandem.internal.message;

import io.tandem.PointToPoint;
import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** One rank's mailboxes. It brings messages and receives together, and leaves the data to the protocols. */
public final class PostOffice {
    /** Numbers are never reused, so that a late message cannot reach a newer communicator. */
    private static final long MAX_CONTEXTS = Integer.MAX_VALUE / Context.CHANNELS;

    private static final int MAX_LOST_REMEMBERED = 100;

    private final Engine engine;
    private final EagerProtocol eager;
    private final RendezvousProtocol rendezvous;
    private final ClosedPeers closedPeers;
    private final Revocations revocations;
    private final Lane lane;
    private final SpareArrivals spares = new SpareArrivals();
    private final Int2ObjectHashMap<Channel> channels = new Int2ObjectHashMap<>();
    private final List<Channel> retiring = new ArrayList<>();
    private final Map<Arrival, Context> claimed = new LinkedHashMap<>();
    private final List<String> lostWithCommunicators = new ArrayList<>();
    private final AtomicLong contextsOpened = new AtomicLong();
    private @Nullable Consumer<Context> closeListener;
    private int closesSinceSweep;

    public PostOffice(Engine engine) {
        this.engine = engine;
        this.eager = new EagerProtocol(engine, this);
        this.rendezvous = new RendezvousProtocol(engine, this);
        this.closedPeers = new ClosedPeers(engine, this);
        this.revocations = new Revocations(engine, this);
        this.lane = new Lane(engine, eager, spares);
        engine.serve(eager, Frame.EAGER, Frame.CREDIT);
        engine.serve(rendezvous, Frame.OFFER, Frame.CLEAR, Frame.DATA, Frame.RETRACT);
        engine.serve(revocations, Frame.REVOKE);
        engine.serve(closedPeers, Frame.REVIEW);
    }

    public Engine engine() {
        return engine;
    }

    public Lane lane() {
        return lane;
    }

    /** Returns a context with mailboxes and, as yet, no members. Safe from any thread. */
    public Context openContext() {
        long number = contextsOpened.getAndIncrement();
        if (number >= MAX_CONTEXTS) {
            throw new IllegalStateException(
                    "a session can make at most " + MAX_CONTEXTS + " communicators and windows");
        }
        Context context = new Context(this, (int) number * Context.CHANNELS);
        Errand.start(engine, () -> {
            for (Channel channel : context.channels()) {
                channels.put(channel.ownId(), channel);
            }
        });
        return context;
    }

    /** Refuses new operations on a context, and removes its mailboxes once they are idle. Safe from any thread. */
    public void closeContext(Context context) {
        if (context.markClosed()) {
            Errand.start(engine, () -> {
                // A message that a probe has seen may still lie in its link, and belongs in the report of those never
                // received.
                engine.catchUp();
                if (closeListener != null) {
                    closeListener.accept(context);
                }
                for (Channel channel : context.channels()) {
                    if (!removeIfIdle(channel)) {
                        retiring.add(channel);
                    }
                }
                // Looking at them all only this often keeps a close cheap however many there are.
                if (++closesSinceSweep > retiring.size() / 2) {
                    closesSinceSweep = 0;
                    retiring.removeIf(this::removeIfIdle);
                }
            });
        }
    }

    /** Names who hears, inside the engine, of each context that is closed. Comes before the first is. */
    public void onClose(Consumer<Context> listener) {
        closeListener = listener;
    }

    /** Fails a context's operations, present and future, on all its members. Safe from any thread. */
    public void revoke(Context context) {
        context.requireUsable("revoke");
        Errand.run(engine, () -> revocations.revoke(context));
    }

    /** Returns the members that are known to have died, of which wildcards then take no more notice. Safe from any thread. */
    public int[] acknowledgeDeaths(Context context) {
        context.requireUsable("failedRanks");
        int[][] failed = {{}};
        Errand errand = Errand.start(engine, () -> {
            engine.catchUp();
            engine.watch();
            failed[0] = context.acknowledgeDeaths();
            context.messages().mailbox().posted.all().forEach(receive -> receive.snag(null));
        });
        errand.awaitQuietly();
        errand.throwIfFailed();
        return failed[0];
    }

    /** Returns why no collective on a context can succeed any more, if that is so. Safe from any thread. */
    public @Nullable Failure whyBroken(Context context) {
        @Nullable Failure[] why = {null};
        Errand.run(engine, () -> {
            int[] failed = context.failedMembers();
            why[0] = failed.length > 0
                    ? context.peer(failed[0]).closedFailure()
                    : context.collectives().mailbox().revocation;
        });
        return why[0] != null ? why[0] : engine.refusal();
    }

    /** Returns the channel that an address leads to, unless its communicator is closed. */
    public @Nullable Channel channelFor(long address) {
        return channels.get(Channel.mailboxIdOf(address));
    }

    /** Drops the messages with a tag, present and future. */
    public void abandon(Channel channel, int tag, Failure why) {
        Mailbox mailbox = channel.mailbox();
        mailbox.abandon(tag, why);
        for (Arrival arrival = mailbox.early.find(PointToPoint.ANY_SOURCE, tag);
                arrival != null;
                arrival = mailbox.early.find(PointToPoint.ANY_SOURCE, tag)) {
            mailbox.early.remove(arrival.place);
            drop(arrival, false);
        }
    }

    /** Describes the user's messages that have arrived and were not received. */
    public List<String> unreceivedMessages() {
        List<String> descriptions = new ArrayList<>(lostWithCommunicators);
        claimed.forEach((arrival, context) -> descriptions.add(arrival.describe(context)));
        channels().forEach(channel -> descriptions.addAll(channel.describeEarlyMessages()));
        return descriptions;
    }

    /** Sets a message aside for {@link #deliverClaimed}. */
    void claim(Channel channel, Arrival arrival) {
        channel.mailbox().early.remove(arrival.place);
        claimed.put(arrival, channel.context());
    }

    void deliverClaimed(Arrival arrival, Receive receive) {
        claimed.remove(arrival);
        deliver(arrival, receive);
    }

    /** Matches a new receive with the oldest message that fits, or leaves it to wait for one. */
    void post(Receive receive) {
        Mailbox mailbox = receive.channel.mailbox();
        int source = receive.worldSource();
        Arrival arrival = mailbox.early.find(source, receive.tag);
        if (arrival != null) {
            mailbox.early.remove(arrival.place);
            deliver(arrival, receive);
            return;
        }
        Failure hopeless = whyNothingComes(receive.channel, source);
        if (hopeless != null) {
            receive.failPart(hopeless);
            return;
        }
        mailbox.posted.add(receive.place, source, receive.tag);
        Failure death =
                source == PointToPoint.ANY_SOURCE ? receive.channel.context().unacknowledgedDeath() : null;
        if (death != null) {
            receive.hearOfDeath(death);
        }
    }

    /** Takes a message whose header matched no receive. One may have been posted while its data came. */
    void arrived(long address, Arrival arrival) {
        Mailbox mailbox = mailboxFor(address);
        if (mailbox == null) {
            drop(arrival, channelFor(address) == null);
            return;
        }
        Receive receive = mailbox.takeReceive(arrival.source, arrival.tag);
        if (receive != null) {
            deliver(arrival, receive);
            return;
        }
        mailbox.keep(arrival);
    }

    void deliver(Arrival arrival, Receive receive) {
        receive.match(arrival.source, arrival.tag, arrival.signature, arrival.bytes);
        if (arrival.offerId == Arrival.NO_OFFER) {
            eager.deliver(arrival, receive);
        } else {
            rendezvous.accept(arrival.offerId, receive);
        }
        spares.giveBack(arrival);
    }

    /** Returns the mailbox that takes messages to an address, if one does. */
    @Nullable
    Mailbox mailboxFor(long address) {
        Channel channel = channelFor(address);
        return channel == null || channel.mailbox().abandonment(Channel.tagOf(address)) != null
                ? null
                : channel.mailbox();
    }

    @Nullable
    Failure whyNothingComes(Channel channel, int source) {
        if (channel.mailbox().removed) {
            return new Failure(Reason.CLOSED, "that communicator is closed");
        }
        if (channel.mailbox().revocation != null) {
            return channel.mailbox().revocation;
        }
        if (source == PointToPoint.ANY_SOURCE) {
            ClosedPeers.watchNextOpen(channel.context());
            return null;
        }
        Peer peer = engine.peer(source);
        peer.connect();
        return peer.isClosed() ? peer.closedFailure() : null;
    }

    List<Channel> channels() {
        return List.copyOf(channels.values());
    }

    EagerProtocol eager() {
        return eager;
    }

    RendezvousProtocol rendezvous() {
        return rendezvous;
    }

    ClosedPeers closedPeers() {
        return closedPeers;
    }

    Revocations revocations() {
        return revocations;
    }

    SpareArrivals spares() {
        return spares;
    }

    private boolean removeIfIdle(Channel channel) {
        Mailbox mailbox = channel.mailbox();
        if (mailbox.isInUse()) {
            return false;
        }
        if (lostWithCommunicators.size() < MAX_LOST_REMEMBERED) {
            lostWithCommunicators.addAll(channel.describeEarlyMessages());
        }
        mailbox.removed = true;
        channels.remove(channel.ownId());
        empty(mailbox, true);
        return true;
    }

    void empty(Mailbox mailbox, boolean refuseOffers) {
        for (Arrival arrival : mailbox.early.all()) {
            mailbox.early.remove(arrival.place);
            drop(arrival, refuseOffers);
        }
    }

    /** The sender of an abandoned tag has been told why, and withdraws its offer itself. */
    private void drop(Arrival arrival, boolean refuseOffer) {
        if (arrival.offerId == Arrival.NO_OFFER) {
            eager.refund(engine.peer(arrival.source), arrival.bytes);
        } else if (refuseOffer) {
            rendezvous.refuse(engine.peer(arrival.source), arrival.offerId);
        }
        spares.giveBack(arrival);
    }
}
