package io.tandem.collectives.internal;

/**
 * The first half of Rabenseifner's algorithms. Along each dimension of a hypercube, neighbours give each other one half
 * of what they hold and reduce the other. Nearest neighbours go first, which keeps rank order and sends the largest
 * messages between ranks that are likely to share a host.
 */
final class RecursiveHalving {
    private RecursiveHalving() {}

    /** Reduces this corner's share of {@code input} into {@code work}, which may be the same. */
    static void addSteps(Call call, Steps steps, long input, long work) {
        long current = input;
        if (Hypercube.hasGuest(call)) {
            steps.receiveReduce(call.rank - 1, current, work, call.bytes, true);
            steps.await();
            current = work;
        }
        int corner = Hypercube.corner(call);
        for (int edge = 1; edge < Hypercube.corners(call); edge *= 2) {
            int peer = Hypercube.rankAt(call, corner ^ edge);
            long kept = start(call, corner, 2 * edge);
            steps.send(peer, current + start(call, corner ^ edge, 2 * edge), length(call, corner ^ edge, 2 * edge));
            steps.receiveReduce(peer, current + kept, work + kept, length(call, corner, 2 * edge), peer < call.rank);
            steps.await();
            current = work;
        }
        steps.move(current, work, call.bytes);
    }

    /** Returns where a corner's share starts, once the vector has been halved into so many shares. */
    static long start(Call call, int corner, int shares) {
        return boundary(call, indexOf(corner, shares), shares);
    }

    static long length(Call call, int corner, int shares) {
        return boundary(call, indexOf(corner, shares) + 1, shares) - start(call, corner, shares);
    }

    /** A corner's lowest bit picks the first half. */
    private static int indexOf(int corner, int shares) {
        return (int) ((Integer.toUnsignedLong(Integer.reverse(corner)) * shares) >>> Integer.SIZE);
    }

    private static long boundary(Call call, int share, int shares) {
        int corners = Hypercube.corners(call);
        return call.pieceStart(share * (corners / shares), corners);
    }
}
