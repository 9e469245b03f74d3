package io.tandem.internal.message;

import io.tandem.PointToPoint;
import io.tandem.internal.engine.Failure;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Where the messages of one channel meet its receives. Sources are ranks of the world. Only the engine touches it. */
public final class Mailbox {
    /** Sees the messages with its tag that no receive has asked for, and perhaps none ever will. */
    public interface Inspector {
        void inspect(int source, long signature, long bytes);
    }

    final PostedReceives posted = new PostedReceives();
    final EarlyArrivals early = new EarlyArrivals();
    /** At most one for each thread. */
    final List<Probe> probes = new ArrayList<>();
    /** Whether the communicator is closed and has nothing under way, so that no message finds this any more. */
    boolean removed;

    private final Int2ObjectHashMap<Failure> abandonedTags = new Int2ObjectHashMap<>();
    private final Int2ObjectHashMap<Inspector> inspectors = new Int2ObjectHashMap<>();
    private int holds;

    /** Shows an inspector the early messages with a tag, present and future. It must leave them where they are. */
    public void startInspecting(int tag, Inspector inspector) {
        inspectors.put(tag, inspector);
        for (Arrival arrival = early.find(PointToPoint.ANY_SOURCE, tag);
                arrival != null;
                arrival = early.nextWithSameTag(arrival)) {
            showToInspector(arrival);
        }
    }

    public void stopInspecting(int tag) {
        inspectors.remove(tag);
    }

    void showToInspector(Arrival arrival) {
        Inspector inspector = inspectors.isEmpty() ? null : inspectors.get(arrival.tag);
        if (inspector != null) {
            inspector.inspect(arrival.source, arrival.signature, arrival.bytes);
        }
    }

    /** Keeps the mailbox of a closed communicator until {@link #release}, for receives that are yet to be posted. */
    public void hold() {
        holds++;
    }

    public void release() {
        holds--;
    }

    /** Returns why messages with this tag are turned away, if they are. */
    public @Nullable Failure abandonment(int tag) {
        return abandonedTags.isEmpty() ? null : abandonedTags.get(tag);
    }

    /** Lets a tag be used again. */
    public void forgetAbandonment(int tag) {
        if (!abandonedTags.isEmpty()) {
            abandonedTags.remove(tag);
        }
    }

    void abandon(int tag, Failure why) {
        abandonedTags.put(tag, why);
    }

    boolean isInUse() {
        return holds > 0 || !posted.isEmpty() || !probes.isEmpty();
    }
}
