package io.tandem.internal.job.wire;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.news.Ranks;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/** All ranks of a job, in order, as the coordinator introduces them to each other. */
public record Roster(String jobId, List<Roster.Entry> entries) {
    public record Entry(String host, long hostKey, Contact contact) {}

    public static Roster read(Packet packet, int size) throws ProtocolException {
        String jobId = packet.nextText();
        List<Entry> entries = new ArrayList<>(size);
        for (int rank = 0; rank < size; rank++) {
            entries.add(new Entry(packet.nextText(), packet.nextLong(), Contact.read(packet)));
        }
        return new Roster(jobId, entries);
    }

    public Packet toPacket() {
        Packet packet = Packet.of(Kind.ROSTER).put(jobId);
        for (Entry entry : entries) {
            entry.contact().writeTo(packet.put(entry.host()).put(entry.hostKey()));
        }
        return packet;
    }

    public boolean spansHosts() {
        return entries.stream()
                .anyMatch(entry -> entry.hostKey() != entries.getFirst().hostKey());
    }

    public String name(int rank) {
        return Ranks.name(rank, entries.get(rank).host());
    }

    public List<Card> cards(InetAddress coordinator) {
        List<Card> cards = new ArrayList<>();
        long job = Identity.keyOf(jobId);
        for (Entry entry : entries) {
            cards.add(new Card(
                    new Identity(job, cards.size()),
                    entry.host(),
                    entry.hostKey(),
                    List.of(entry.contact().seenFrom(coordinator))));
        }
        return cards;
    }
}
