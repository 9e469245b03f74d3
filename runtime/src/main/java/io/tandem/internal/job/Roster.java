package io.tandem.internal.job;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/** All ranks of a job, in order, as the coordinator introduces them to each other. */
record Roster(String jobId, List<Roster.Entry> entries) {
    record Entry(String host, int hostNumber, Contact contact) {}

    static Roster read(Frame frame, int size) throws ProtocolException {
        String jobId = frame.nextText();
        List<Entry> entries = new ArrayList<>(size);
        for (int rank = 0; rank < size; rank++) {
            entries.add(new Entry(frame.nextText(), frame.nextIntBelow(size), Contact.read(frame)));
        }
        return new Roster(jobId, entries);
    }

    Frame toFrame() {
        Frame frame = Frame.of(Frame.Kind.ROSTER).put(jobId);
        for (Entry entry : entries) {
            entry.contact().writeTo(frame.put(entry.host()).put(entry.hostNumber()));
        }
        return frame;
    }

    boolean spansHosts() {
        return entries.stream().anyMatch(entry -> entry.hostNumber() > 0);
    }

    String name(int rank) {
        return Ranks.name(rank, entries.get(rank).host());
    }
}
