package io.tandem.internal.job.link;

import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Identity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers a rank's peers: the ranks of its own job, and then those of other jobs as it hears of them. Safe from any thread. */
public final class Directory {
    private final List<Card> ownJob;
    private final long job;
    private final List<Card> foreigners = new ArrayList<>();
    private final Map<Identity, Integer> numbersOfForeigners = new HashMap<>();
    private final Map<Long, Integer> hostNumbers = new HashMap<>();

    public Directory(List<Card> ownJob) {
        this.ownJob = ownJob;
        job = ownJob.getFirst().identity().job();
        for (Card card : ownJob) {
            hostNumbers.putIfAbsent(card.hostKey(), hostNumbers.size());
        }
    }

    public synchronized Card cardOf(int peer) {
        return isForeign(peer) ? foreigners.get(peer - ownJob.size()) : ownJob.get(peer);
    }

    public Identity identityOf(int peer) {
        return cardOf(peer).identity();
    }

    /** Returns a number that the ranks of one host share. For the hosts of this job, it is the same on all its ranks. */
    public synchronized int hostNumber(int peer) {
        Integer known = hostNumbers.putIfAbsent(cardOf(peer).hostKey(), hostNumbers.size());
        return known != null ? known : hostNumbers.size() - 1;
    }

    /** Returns a peer's number, or -1 if it has none. */
    public synchronized int find(Identity identity) {
        if (identity.job() != job) {
            return numbersOfForeigners.getOrDefault(identity, -1);
        }
        return identity.rank() >= 0 && !isForeign(identity.rank()) ? identity.rank() : -1;
    }

    /** Notes what a rank says of itself, and returns its number. */
    public synchronized int enter(Card card) {
        int peer = numberOf(card.identity());
        if (isForeign(peer)
                && (!card.addresses().isEmpty() || cardOf(peer).addresses().isEmpty())) {
            foreigners.set(peer - ownJob.size(), card);
        }
        return peer;
    }

    public String nameOf(int peer) {
        Card card = cardOf(peer);
        return isForeign(peer)
                ? "rank " + card.identity().rank() + " of another job, on " + card.host() + ","
                : "rank " + peer;
    }

    public boolean isForeign(int peer) {
        return peer >= ownJob.size();
    }

    /** As {@link #find}, but gives a number to a rank of another job that has none. */
    synchronized int numberOf(Identity identity) {
        if (identity.job() != job
                && numbersOfForeigners.putIfAbsent(identity, ownJob.size() + foreigners.size()) == null) {
            foreigners.add(new Card(identity, "an unknown host", 0, List.of()));
        }
        return find(identity);
    }
}
