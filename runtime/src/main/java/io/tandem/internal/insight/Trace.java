package io.tandem.internal.insight;

import io.tandem.internal.job.Membership;
import io.tandem.internal.message.Channel;
import io.tandem.internal.news.TraceEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One rank's events, from the start until its share of the job's trace is full. Not thread-safe. */
final class Trace {
    /** About 70 MB of JSON, which a browser still opens. */
    static final int EVENTS_PER_JOB = 500_000;

    private static final int EVENTS_PER_PARCEL = 256;

    private final int capacity;
    private final long clockOffsetNs;
    private final List<TraceEvent> events = new ArrayList<>();
    private final Set<Long> namedThreads = new HashSet<>();

    /** With a capacity of zero, it keeps nothing. */
    Trace(int capacity, long clockOffsetNs) {
        this.capacity = capacity;
        this.clockOffsetNs = clockOffsetNs;
    }

    /** Notes an event of the present thread. */
    void add(TraceEvent.Type type, String name, long timeNs, long durationNs, int peer, long address, long bytes) {
        if (events.size() >= capacity) {
            return;
        }
        Thread thread = Thread.currentThread();
        long id = thread.threadId();
        long alignedNs = timeNs + clockOffsetNs;
        if (namedThreads.add(id)) {
            events.add(new TraceEvent(
                    TraceEvent.Type.THREAD, RankState.brief(thread.getName()), id, alignedNs, 0, 0, 0, 0, 0));
        }
        events.add(new TraceEvent(type, name, id, alignedNs, durationNs, peer, address, Channel.tagOf(address), bytes));
        if (events.size() >= capacity) {
            events.add(new TraceEvent(TraceEvent.Type.FULL, "trace full", id, alignedNs + durationNs, 0, 0, 0, 0, 0));
        }
    }

    void tell(Membership job) {
        for (int from = 0; from < events.size(); from += EVENTS_PER_PARCEL) {
            int to = Math.min(events.size(), from + EVENTS_PER_PARCEL);
            job.tell(TraceEvent.TOPIC, TraceEvent.encode(events.subList(from, to)));
        }
    }
}
