package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Remembers which steps last used each byte, so that a reader waits for the writer and a writer for the readers. */
final class Hazards {
    private static final int NOBODY = -1;
    private static final int SCRATCH_KEY = -1;

    /** The history of a run of bytes, which ends where the next run starts. */
    private record Run(int writer, List<Integer> readers) {}

    private final Map<Integer, NavigableMap<Long, Run>> runsByBlock = new HashMap<>();

    /** Notes that {@code step} reads the region, and adds the steps that it must wait for to {@code after}. */
    void read(Region region, int step, Set<Integer> after) {
        if (region.length() == 0 || region.buffer() == Region.Buffer.SEND) {
            return;
        }
        for (Run run : runsOf(region).values()) {
            if (run.writer() != NOBODY) {
                after.add(run.writer());
            }
            run.readers().add(step);
        }
    }

    /** As {@link #read}, for a step that writes the region. */
    void write(Region region, int step, Set<Integer> after) {
        if (region.length() == 0) {
            return;
        }
        NavigableMap<Long, Run> runs = runsOf(region);
        for (Run run : runs.values()) {
            // Any reader has itself waited for the writer.
            if (run.readers().isEmpty() && run.writer() != NOBODY) {
                after.add(run.writer());
            }
            after.addAll(run.readers());
        }
        runs.clear();
        runs.put(region.offset(), new Run(step, new ArrayList<>()));
    }

    /** Returns a view of the runs that cover exactly the region. */
    private NavigableMap<Long, Run> runsOf(Region region) {
        int key = region.buffer() == Region.Buffer.SCRATCH ? SCRATCH_KEY : region.block();
        NavigableMap<Long, Run> runs = runsByBlock.get(key);
        if (runs == null) {
            runs = new TreeMap<>();
            runsByBlock.put(key, runs);
        }
        long end = region.offset() + region.length();
        startRunAt(region.offset(), runs);
        startRunAt(end, runs);
        return runs.subMap(region.offset(), true, end, false);
    }

    private static void startRunAt(long offset, NavigableMap<Long, Run> runs) {
        Map.Entry<Long, Run> covering = runs.floorEntry(offset);
        if (covering == null) {
            runs.put(offset, new Run(NOBODY, new ArrayList<>()));
        } else if (covering.getKey() != offset) {
            Run run = covering.getValue();
            runs.put(offset, new Run(run.writer(), new ArrayList<>(run.readers())));
        }
    }
}
