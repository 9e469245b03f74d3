package io.tandem.collectives.internal;

/**
 * One rank's place in a binomial tree. The holder of a range of ranks keeps the half that it is in and hands the other
 * to that half's first rank. Every subtree is thus a range of consecutive ranks whatever the root, so blocks need no
 * rotation and reductions keep rank order.
 */
final class Tree {
    /** The rank above; meaningless at the root. */
    int parent;

    /** This rank's subtree is {@code count} ranks, from {@code first} on. */
    int first;

    int count;

    /** The subtrees below, largest first: the rank that heads each, which is its first, and how many it has. */
    int children;

    final int[] child = new int[Integer.SIZE];
    final int[] childCount = new int[Integer.SIZE];

    Tree grow(int rank, int size, int root) {
        parent = root;
        first = 0;
        count = size;
        children = 0;
        int holder = root;
        for (int low = 0, high = size; high - low > 1; ) {
            int middle = (low + high) >>> 1;
            int handed = holder < middle ? middle : low;
            int handedCount = holder < middle ? high - middle : middle - low;
            if (holder == rank) {
                child[children] = handed;
                childCount[children++] = handedCount;
            } else if ((rank < middle) != (holder < middle)) {
                parent = holder;
                holder = handed;
                first = handed;
                count = handedCount;
            }
            low = rank < middle ? low : middle;
            high = rank < middle ? middle : high;
        }
        return this;
    }
}
