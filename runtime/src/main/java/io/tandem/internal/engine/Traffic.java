package io.tandem.internal.engine;

import io.tandem.ThreadTraffic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the bytes that each owner of the engine moves. Only the owner counts; any thread may read. */
public final class Traffic {
    private static final int MAX_THREADS = 1024;
    private static final long OTHER_THREADS = 0;

    private final Map<Long, Tally> tallies = new LinkedHashMap<>();
    private Tally present = new Tally("");
    private boolean counting;
    private long totalBytes;

    /** Not volatile, which would cost a fence for each frame: a reader may see counts that are a moment old. */
    private static final class Tally {
        final String threadName;
        long sent;
        long received;

        Tally(String threadName) {
            this.threadName = threadName;
        }
    }

    public void add(long sent, long received) {
        present.sent += sent;
        present.received += received;
        totalBytes += sent + received;
    }

    /** Returns all that has been sent and received. Another thread than the owner may see an older count. */
    public long totalBytes() {
        return totalBytes;
    }

    /** For the engine's owner: starts or stops counting. */
    public synchronized void count(boolean on) {
        counting = on;
        ownerChanged();
    }

    synchronized void ownerChanged() {
        if (!counting) {
            present = new Tally("");
            return;
        }
        Thread thread = Thread.currentThread();
        boolean listed = tallies.size() < MAX_THREADS || tallies.containsKey(thread.threadId());
        long id = listed ? thread.threadId() : OTHER_THREADS;
        Tally tally = tallies.get(id);
        if (tally == null) {
            tally = new Tally(listed ? thread.getName() : "other threads");
            tallies.put(id, tally);
        }
        present = tally;
    }

    public synchronized List<ThreadTraffic> snapshot() {
        List<ThreadTraffic> threads = new ArrayList<>();
        tallies.forEach((id, tally) -> {
            if (tally.sent + tally.received > 0) {
                threads.add(new ThreadTraffic(id, tally.threadName, tally.sent, tally.received));
            }
        });
        return List.copyOf(threads);
    }
}
