package io.tandem.internal.message;

import io.tandem.PointToPoint;
import io.tandem.internal.engine.Failure;
import java.util.function.Consumer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Where the messages of one channel meet its receives. Sources are numbers of peers. Only the engine touches it. */
public final class Mailbox {
    private static final int NO_TAG = -1;
    private static final int HALF_OF_ALL_TAGS = 1 << 30;

    final MatchQueue<Receive> posted = new MatchQueue<>(true);
    final MatchQueue<Arrival> early = new MatchQueue<>(false);
    final MatchQueue<Probe> probes = new MatchQueue<>(true);
    private final MatchQueue<Consumer<Arrival>> inspectors = new MatchQueue<>(true);

    /** Whether the communicator is closed and has nothing under way, so that no message finds this any more. */
    boolean removed;

    /** Why all its messages are turned away, once its communicator is revoked. */
    @Nullable
    Failure revocation;

    /** On a channel of collectives, the tag of the latest call; and whether a message may have come for one that is over. */
    private int latestTag = NO_TAG;

    private boolean mayHoldLeftovers;

    private final Int2ObjectHashMap<Failure> abandonedTags = new Int2ObjectHashMap<>();

    /**
     * Shows an inspector the messages with a tag that no receive has asked for, present and future. It must leave them
     * where they are. Meanwhile the mailbox stays, even if its communicator is closed.
     */
    public void startInspecting(int tag, MatchQueue.Place<Consumer<Arrival>> inspector) {
        inspectors.add(inspector, PointToPoint.ANY_SOURCE, tag);
        inspect(tag, inspector.item);
    }

    /** As {@link #startInspecting}, for the present messages only. */
    public void inspect(int tag, Consumer<Arrival> inspector) {
        if (!early.isEmpty()) {
            early.forEachWith(tag, inspector);
        }
    }

    public void stopInspecting(MatchQueue.Place<Consumer<Arrival>> inspector) {
        if (inspector.isQueued()) {
            inspectors.remove(inspector);
        }
    }

    /** Returns why messages with this tag are turned away, if they are. */
    public @Nullable Failure abandonment(int tag) {
        return revocation != null || abandonedTags.isEmpty() ? revocation : abandonedTags.get(tag);
    }

    /** Returns the tag of the next collective. Every rank takes one for every call, so equal tags mean the same call. */
    public int takeTag() {
        latestTag = (latestTag + 1) & Integer.MAX_VALUE;
        if (!abandonedTags.isEmpty()) {
            abandonedTags.remove(latestTag ^ HALF_OF_ALL_TAGS);
        }
        return latestTag;
    }

    public boolean hasGivenOut(int tag) {
        return latestTag != NO_TAG && ((latestTag - tag) & HALF_OF_ALL_TAGS) == 0;
    }

    /** As the collective with a tag ends: returns false if {@link #findLeftover} would certainly find nothing. */
    public boolean mayHoldLeftovers(int tag) {
        mayHoldLeftovers |= !early.isEmpty() && early.find(PointToPoint.ANY_SOURCE, tag) != null;
        return mayHoldLeftovers;
    }

    /** Returns a message of a collective that is over. No collective may be in the middle of its start. */
    public @Nullable Arrival findLeftover() {
        for (Arrival arrival : early.all()) {
            if (hasGivenOut(arrival.tag) && inspectors.find(arrival.source, arrival.tag) == null) {
                return arrival;
            }
        }
        mayHoldLeftovers = false;
        return null;
    }

    /** Removes and returns the receive that a message matches. */
    @Nullable
    Receive takeReceive(int source, int tag) {
        Receive receive = posted.find(source, tag);
        if (receive != null) {
            posted.remove(receive.place);
        }
        return receive;
    }

    /** Keeps a message that matches no receive, and tells those who are looking out for it. */
    void keep(Arrival arrival) {
        early.add(arrival.place, arrival.source, arrival.tag);
        Consumer<Arrival> inspector = inspectors.find(arrival.source, arrival.tag);
        if (inspector != null) {
            inspector.accept(arrival);
        } else {
            mayHoldLeftovers |= hasGivenOut(arrival.tag);
        }
        Probe probe = probes.find(arrival.source, arrival.tag);
        while (probe != null && arrival.place.isQueued()) {
            probes.remove(probe.place);
            probe.finishWith(arrival);
            probe = probes.find(arrival.source, arrival.tag);
        }
    }

    void abandon(int tag, Failure why) {
        abandonedTags.put(tag, why);
    }

    boolean isInUse() {
        return !inspectors.isEmpty() || !posted.isEmpty() || !probes.isEmpty();
    }
}
