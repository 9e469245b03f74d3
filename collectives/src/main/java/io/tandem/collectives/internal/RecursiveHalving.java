package io.tandem.collectives.internal;

/**
 * The first half of Rabenseifner's algorithms. Along each dimension of a hypercube, neighbours give each other one half
 * of what they hold and reduce the other. Nearest neighbours go first, which keeps rank order and sends the largest
 * messages between ranks that are likely to share a host.
 */
final class RecursiveHalving {
    private RecursiveHalving() {}

    /**
     * Reduces this corner's share of the vector into {@code work}, which may be {@code input}.
     *
     * @return the vector that holds the share: {@code work}, unless the rank is alone
     */
    static Region addSteps(Call call, ScheduleBuilder steps, Region input, Region work) {
        Hypercube cube = Hypercube.of(call);
        Region current = input;
        if (cube.hasGuest()) {
            steps.receiveReduce(call.rank() - 1, current, work, true);
            current = work;
        }
        int corner = cube.corner();
        for (int dimension = 0; dimension < cube.dimensions(); dimension++) {
            int peer = cube.neighbor(dimension);
            int halvings = dimension + 1;
            steps.send(peer, share(call, current, corner ^ (1 << dimension), halvings));
            steps.receiveReduce(
                    peer,
                    share(call, current, corner, halvings),
                    share(call, work, corner, halvings),
                    peer < call.rank());
            current = work;
        }
        return current;
    }

    /** Returns the part of the vector that a corner holds after some halvings. Its lowest bit picks the first half. */
    static Region share(Call call, Region vector, int corner, int halvings) {
        int corners = Integer.highestOneBit(call.size());
        int first = 0;
        for (int dimension = 0; dimension < halvings; dimension++) {
            first += (corner >> dimension & 1) * (corners >> (dimension + 1));
        }
        return Regions.pieces(call, vector, corners, first, first + (corners >> halvings));
    }
}
