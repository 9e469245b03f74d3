package io.tandem.internal.window;

import io.tandem.Communicator;
import io.tandem.Group;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.internal.engine.Operation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Post, start, complete and wait, as empty messages on a window's own communicator. */
final class Exposure {
    private static final int POSTED = 0;
    private static final int COMPLETED = 1;

    private final Communicator ranks;
    private @Nullable List<Request> awaited;

    Exposure(Communicator ranks) {
        this.ranks = ranks;
    }

    synchronized void post(Group origins) {
        requireNotPosted("post");
        List<Request> requests = new ArrayList<>();
        membersOf(origins).stream().forEach(origin -> {
            requests.add(ranks.irecv(Span.EMPTY, origin, COMPLETED));
            requests.add(ranks.isend(Span.EMPTY, origin, POSTED));
        });
        awaited = requests;
        ranks.session().progress();
    }

    void awaitPosts(BitSet targets) {
        finish(targets.stream()
                .mapToObj(target -> ranks.irecv(Span.EMPTY, target, POSTED))
                .toList());
    }

    void announceCompletion(BitSet targets) {
        targets.stream().forEach(target -> ranks.send(Span.EMPTY, target, COMPLETED));
    }

    void await() {
        List<Request> requests = posted("await");
        try {
            finish(requests);
        } finally {
            end();
        }
    }

    boolean test() {
        List<Request> requests = posted("test");
        ranks.session().progress();
        if (!requests.stream().allMatch(Request::isDone)) {
            return false;
        }
        await();
        return true;
    }

    synchronized void requireNotPosted(String call) {
        if (awaited != null) {
            throw new IllegalStateException(call + " is not allowed: the last post has not been awaited");
        }
    }

    /** Returns the ranks that a group's members have in the window. */
    BitSet membersOf(Group group) {
        BitSet members = new BitSet();
        for (int i = 0; i < group.size(); i++) {
            int member = ranks.group().rankOf(group.worldRank(i));
            if (member < 0) {
                throw new IllegalArgumentException("rank " + group.worldRank(i) + " of the world is not in the window");
            }
            members.set(member);
        }
        return members;
    }

    private synchronized List<Request> posted(String call) {
        if (awaited == null) {
            throw new IllegalStateException(call + " is not allowed: this rank has not posted");
        }
        return awaited;
    }

    private synchronized void end() {
        awaited = null;
    }

    /** Waits as a blocking call does, which an interrupt does not end. */
    private static void finish(List<Request> requests) {
        requests.forEach(request -> ((Operation) request).awaitQuietly());
        Request.awaitAll(requests);
    }
}
