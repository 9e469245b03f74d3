package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * All the blocks from one host to another travel as one bundle. A host's ranks take turns at this: the one whose turn is d
 * collects and sends the bundle for the host d ahead, and receives and deals out the one from the host d behind.
 *
 * <p>Cost, for h hosts of k ranks: (h - 1)(α + k²nβ) across, of which the latencies overlap, and 2h messages a rank within.
 */
final class BundledAlltoall implements Algorithm {
    /** A turn's blocks of scratch. */
    private static final int OUTGOING = 0;

    private static final int INCOMING = 1;
    private static final int SORTED = 2;
    private static final int BLOCKS_PER_TURN = 3;

    @Override
    public String name() {
        return "bundled";
    }

    @Override
    public boolean serves(Call call) {
        return !call.streaming;
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Tiers tiers = call.tiers();
        Hosts hosts = tiers.hosts;
        for (int turn = hosts.placeOf(call.rank); turn < hosts.count(); turn += tiers.size()) {
            steps.scratch(tiers.size() * rowBytes(call, turn));
            steps.scratch(tiers.size() * rowBytes(call, -turn));
            steps.scratch(tiers.size() * rowBytes(call, -turn));
        }
        long blocks = tiers.byPosition(steps, call.input());
        tiers.lineUp(steps, call.input(), blocks, false);
        for (int turn = 0; turn < hosts.count(); turn++) {
            collect(call, steps, turn, blocks + tiers.startOf(hosts.beside(tiers.host, turn)));
        }
        steps.await();

        for (int first = 1; first < hosts.count(); first += Steps.WINDOW) {
            exchange(call, steps, first, Math.min(hosts.count(), first + Steps.WINDOW));
        }
        long results = hosts.interleave() ? blocks : RECEIVE;
        for (int turn = 0; turn < hosts.count(); turn++) {
            deal(call, steps, turn, results + tiers.startOf(hosts.beside(tiers.host, -turn)));
        }
        steps.await();
        tiers.lineUp(steps, RECEIVE, results, true);
    }

    private static void collect(Call call, Steps steps, int turn, long row) {
        Tiers tiers = call.tiers();
        long bytes = rowBytes(call, turn);
        steps.awaitAllBut(Steps.WINDOW - 1);
        if (carrier(call, 0, turn) != call.rank) {
            steps.send(carrier(call, 0, turn), row, bytes);
            return;
        }
        for (int place = 0; place < tiers.size(); place++) {
            int neighbor = tiers.hosts.rankAt(tiers.host, place);
            long slot = block(call, turn, OUTGOING) + place * bytes;
            if (neighbor == call.rank) {
                steps.move(row, slot, bytes);
            } else {
                steps.receive(neighbor, slot, bytes);
            }
        }
    }

    private static void exchange(Call call, Steps steps, int first, int end) {
        int size = call.tiers().size();
        int firstOwn = first + Math.floorMod(call.hosts.placeOf(call.rank) - first, size);
        for (int turn = firstOwn; turn < end; turn += size) {
            steps.send(carrier(call, turn, turn), block(call, turn, OUTGOING), size * rowBytes(call, turn));
        }
        for (int turn = firstOwn; turn < end; turn += size) {
            steps.receive(carrier(call, -turn, turn), block(call, turn, INCOMING), size * rowBytes(call, -turn));
        }
        steps.await();
    }

    /** A bundle comes in order of its senders, and is sorted by receiver. */
    private static void deal(Call call, Steps steps, int turn, long row) {
        Tiers tiers = call.tiers();
        long bytes = rowBytes(call, -turn);
        steps.awaitAllBut(Steps.WINDOW - 1);
        if (carrier(call, 0, turn) != call.rank) {
            steps.receive(carrier(call, 0, turn), row, bytes);
            return;
        }
        long bundle = block(call, turn, turn == 0 ? OUTGOING : INCOMING);
        int senders = tiers.hosts.sizeOf(tiers.hosts.beside(tiers.host, -turn));
        for (int place = 0; place < tiers.size(); place++) {
            int neighbor = tiers.hosts.rankAt(tiers.host, place);
            long sorted = neighbor == call.rank ? row : block(call, turn, SORTED) + place * bytes;
            for (int sender = 0; sender < senders; sender++) {
                long index = (long) sender * tiers.size() + place;
                steps.move(bundle + index * call.bytes, sorted + sender * call.bytes, call.bytes);
            }
            if (neighbor != call.rank) {
                steps.awaitAllBut(Steps.WINDOW - 1);
                steps.send(neighbor, sorted, bytes);
            }
        }
    }

    /** Returns the rank that has a turn on the host so far ahead. */
    private static int carrier(Call call, int distance, int turn) {
        Hosts hosts = call.hosts;
        int host = hosts.beside(call.tiers().host, distance);
        return hosts.rankAt(host, turn % hosts.sizeOf(host));
    }

    /** Returns the size of one rank's blocks for the host so far ahead. */
    private static long rowBytes(Call call, int distance) {
        return call.hosts.sizeOf(call.hosts.beside(call.tiers().host, distance)) * call.bytes;
    }

    private static long block(Call call, int turn, int role) {
        return Addresses.block(Addresses.SCRATCH, turn / call.tiers().size() * BLOCKS_PER_TURN + role);
    }
}
