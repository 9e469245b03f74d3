package io.tandem.internal.job;

import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/** All ranks of a job, in order, as the coordinator introduces them to each other. */
record Roster(String jobId, List<Roster.Entry> entries) {
    record Entry(String host, long hostKey, Contact contact) {}

    static Roster read(Frame frame, int size) throws ProtocolException {
        String jobId = frame.nextText();
        List<Entry> entries = new ArrayList<>(size);
        for (int rank = 0; rank < size; rank++) {
            entries.add(new Entry(frame.nextText(), frame.nextLong(), Contact.read(frame)));
        }
        return new Roster(jobId, entries);
    }

    Frame toFrame() {
        Frame frame = Frame.of(Frame.Kind.ROSTER).put(jobId);
        for (Entry entry : entries) {
            entry.contact().writeTo(frame.put(entry.host()).put(entry.hostKey()));
        }
        return frame;
    }

    boolean spansHosts() {
        return entries.stream()
                .anyMatch(entry -> entry.hostKey() != entries.getFirst().hostKey());
    }

    String name(int rank) {
        return Ranks.name(rank, entries.get(rank).host());
    }

    Directory directory(InetAddress coordinator) {
        List<Card> cards = new ArrayList<>();
        long job = Identity.keyOf(jobId);
        for (Entry entry : entries) {
            cards.add(new Card(
                    new Identity(job, cards.size()),
                    entry.host(),
                    entry.hostKey(),
                    List.of(entry.contact().seenFrom(coordinator))));
        }
        return new Directory(cards);
    }
}
