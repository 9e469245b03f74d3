package io.tandem.internal.insight;

import io.tandem.Communicator;
import io.tandem.internal.engine.Recorder;
import io.tandem.internal.engine.Traffic;
import io.tandem.internal.job.Membership;
import io.tandem.internal.news.Cost;
import io.tandem.internal.news.TraceEvent;
import java.util.HashMap;
import java.util.Map;

/**
 * Adds up a rank's {@link Cost}s, and keeps its trace. What counts as hidden is measured in bytes and not in time,
 * because a transfer that nobody drives is under way for as long as the rank computes, yet gains nothing.
 */
public final class Profiler implements Recorder {
    private final Traffic traffic;
    private final Trace trace;
    private final Map<String, Cost> costs = new HashMap<>();
    private int callersInside;
    /** The bytes that moved while no caller was inside, up to the time when the links' total was as noted. */
    private long hiddenBytes;

    private long totalBytesNoted;

    private Profiler(Traffic traffic, Trace trace) {
        this.traffic = traffic;
        this.trace = trace;
    }

    /** Collective if it is to trace. */
    public static Profiler start(Traffic traffic, Communicator world, Membership job, boolean traces) {
        return new Profiler(
                traffic,
                traces ? new Trace(Trace.EVENTS_PER_JOB / job.size(), Clocks.offsetNs(world, job)) : new Trace(0, 0));
    }

    @Override
    public synchronized Recording begin(String kind) {
        add(new Cost(kind, 1, 0, 0, 0, 0, 0));
        return new Timeline(kind);
    }

    /** Hands all that was recorded to the launcher. */
    public synchronized void tell(Membership job) {
        job.tell(Cost.TOPIC, Cost.encode(costs.values()));
        trace.tell(job);
    }

    private void add(Cost cost) {
        costs.merge(cost.kind(), cost, Cost::plus);
    }

    private void noteTraffic() {
        long total = traffic.totalBytes();
        hiddenBytes += callersInside == 0 ? total - totalBytesNoted : 0;
        totalBytesNoted = total;
    }

    private final class Timeline implements Recording {
        private final String kind;
        private int piecesMoving;
        private long movingSinceNs;
        private long movedNs;
        private long movedNsAtEntry;
        private long finishedAtNs = Long.MAX_VALUE;
        private long bytesMoving;
        private long totalBytesBefore;
        private long hiddenBytesBefore;

        Timeline(String kind) {
            this.kind = kind;
        }

        @Override
        public long enter() {
            synchronized (Profiler.this) {
                noteTraffic();
                callersInside++;
                long nowNs = System.nanoTime();
                movedNsAtEntry = movedNsAt(nowNs);
                return nowNs;
            }
        }

        @Override
        public void leave(long entryNs, boolean waited) {
            synchronized (Profiler.this) {
                long nowNs = System.nanoTime();
                noteTraffic();
                callersInside--;
                long insideNs = nowNs - entryNs;
                long movingNs = Math.clamp(movedNsAt(nowNs) - movedNsAtEntry, 0, insideNs);
                long lateNs = waited ? Math.max(0, Math.min(nowNs, finishedAtNs) - entryNs - movingNs) : 0;
                add(new Cost(kind, 0, 0, 0, lateNs, movingNs, insideNs - movingNs - lateNs));
                trace.add(waited ? TraceEvent.Type.WAIT : TraceEvent.Type.CALL, kind, entryNs, insideNs, 0, 0, 0);
            }
        }

        @Override
        public void moveBegins() {
            synchronized (Profiler.this) {
                if (piecesMoving++ == 0) {
                    noteTraffic();
                    movingSinceNs = System.nanoTime();
                    totalBytesBefore = totalBytesNoted;
                    hiddenBytesBefore = hiddenBytes;
                }
            }
        }

        @Override
        public void moveEnds(long bytes) {
            synchronized (Profiler.this) {
                bytesMoving += bytes;
                if (--piecesMoving > 0) {
                    return;
                }
                noteTraffic();
                movedNs += System.nanoTime() - movingSinceNs;
                long moved = totalBytesNoted - totalBytesBefore;
                double share = moved == 0 ? 0 : (double) (hiddenBytes - hiddenBytesBefore) / moved;
                add(new Cost(kind, 0, bytesMoving, Math.round(bytesMoving * share), 0, 0, 0));
                bytesMoving = 0;
            }
        }

        @Override
        public void sent(int worldRank, long address, long bytes) {
            message(TraceEvent.Type.SENT, worldRank, address, bytes);
        }

        @Override
        public void matched(int worldRank, long address, long bytes) {
            message(TraceEvent.Type.MATCHED, worldRank, address, bytes);
        }

        @Override
        public void finished() {
            synchronized (Profiler.this) {
                finishedAtNs = System.nanoTime();
            }
        }

        private void message(TraceEvent.Type type, int worldRank, long address, long bytes) {
            synchronized (Profiler.this) {
                trace.add(type, kind, System.nanoTime(), 0, worldRank, address, bytes);
            }
        }

        private long movedNsAt(long nowNs) {
            return movedNs + (piecesMoving > 0 ? nowNs - movingSinceNs : 0);
        }
    }
}
