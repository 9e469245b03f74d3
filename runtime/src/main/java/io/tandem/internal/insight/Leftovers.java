package io.tandem.internal.insight;

import java.util.List;
import java.util.Optional;

/** What a program left unfinished when it closed its session. Each is most likely a bug, so it is printed. */
public record Leftovers(List<String> pendingRequests, List<String> unreceivedMessages, Optional<String> poolLeaks) {
    private static final int LISTED = 5;

    public boolean isEmpty() {
        return pendingRequests.isEmpty() && unreceivedMessages.isEmpty() && poolLeaks.isEmpty();
    }

    public void print(int rank) {
        if (!pendingRequests.isEmpty()) {
            print(rank, "closed with requests still pending: " + summary(pendingRequests));
        }
        if (!unreceivedMessages.isEmpty()) {
            print(rank, "closed with messages never received: " + summary(unreceivedMessages));
        }
        if (poolLeaks.isPresent()) {
            print(rank, "closed, but " + poolLeaks.get());
        }
    }

    /** Lists the first few items and counts the rest. */
    static String summary(List<String> items) {
        String listed = String.join("; ", items.subList(0, Math.min(items.size(), LISTED)));
        return items.size() > LISTED ? listed + "; and " + (items.size() - LISTED) + " more" : listed;
    }

    private static void print(int rank, String text) {
        System.err.println("tandem: rank " + rank + " " + text);
    }
}
