package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * One rank's place in a binomial tree. The holder of a range of ranks keeps the half that it is in and hands the other
 * to that half's first rank. Every subtree is thus a range of consecutive ranks whatever the root, so blocks need no
 * rotation and reductions keep rank order.
 *
 * @param parent the rank above; meaningless at the root
 * @param own the ranks of this rank's subtree
 * @param children the subtrees below, largest first, each headed by its first rank
 */
record Tree(int parent, Ranks own, List<Ranks> children) {
    /** The ranks from {@code first} up to {@code end}. */
    record Ranks(int first, int end) {
        int count() {
            return end - first;
        }

        boolean contains(int rank) {
            return first <= rank && rank < end;
        }
    }

    static Tree of(Call call) {
        int holder = call.root();
        int parent = holder;
        Ranks range = new Ranks(0, call.size());
        Ranks own = range;
        List<Ranks> children = new ArrayList<>();
        while (range.count() > 1) {
            int middle = range.first() + range.count() / 2;
            Ranks lower = new Ranks(range.first(), middle);
            Ranks upper = new Ranks(middle, range.end());
            Ranks handed = lower.contains(holder) ? upper : lower;
            if (holder == call.rank()) {
                children.add(handed);
            } else if (handed.contains(call.rank())) {
                parent = holder;
                holder = handed.first();
                own = handed;
            }
            range = lower.contains(call.rank()) ? lower : upper;
        }
        return new Tree(parent, own, children);
    }

    /** Returns the parts of some ranks, in a region that holds one part for each rank of this subtree. */
    Region partsOf(int first, int end, Region subtree) {
        long partBytes = subtree.length() / own.count();
        return subtree.slice((first - own.first()) * partBytes, (end - own.first()) * partBytes);
    }
}
