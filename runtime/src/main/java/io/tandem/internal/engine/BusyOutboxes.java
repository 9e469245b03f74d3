package io.tandem.internal.engine;

import java.util.ArrayList;

/** The outboxes that have frames to send or to flush. */
final class BusyOutboxes {
    private final ArrayList<Outbox> outboxes = new ArrayList<>();

    void add(Outbox outbox) {
        outboxes.add(outbox);
    }

    boolean isEmpty() {
        return outboxes.isEmpty();
    }

    /** Pumps each, forgets those that are then idle, and returns the work count. */
    int pump(boolean evenBatches) {
        int work = 0;
        int kept = 0;
        for (int i = 0; i < outboxes.size(); i++) {
            Outbox outbox = outboxes.get(i);
            work += outbox.pump(evenBatches);
            if (!outbox.unlistIfIdle()) {
                outboxes.set(kept++, outbox);
            }
        }
        while (outboxes.size() > kept) {
            outboxes.removeLast();
        }
        return work;
    }
}
