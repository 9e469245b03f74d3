package io.tandem.collectives.internal;

/**
 * One rank's stages in {@link Relays}. A host of k ranks deals out the parts in <i>waves</i> of k, in the order of {@link
 * Hosts#rankAt}, so each rank relays its own part in the first wave.
 */
final class Relay {
    /** So many hosts are sent to before anything is awaited of them. */
    private static final int BATCH = Steps.WINDOW / 4;

    final Parts parts;

    private final Call call;
    private final Hosts hosts;
    private final int host;
    private final int size;
    private final int place;

    /** The host whose sum is added as it arrives. Those of the others wait in scratch, since their order matters. */
    private final int nearest;

    private Steps steps;

    Relay(Call call, Hosts hosts, Steps steps) {
        this.call = call;
        this.hosts = hosts;
        this.steps = steps;
        parts = new Parts(call);
        host = hosts.hostOf(call.rank);
        size = hosts.sizeOf(host);
        place = hosts.placeOf(call.rank);
        nearest = host > 0 ? host - 1 : 1;
    }

    Relay begin(Steps steps) {
        this.steps = steps;
        parts.measure();
        return this;
    }

    /** The first block takes other hosts' sums. An allreduce keeps this host's in its result, and otherwise each wave has a block. */
    void reserveScratch() {
        steps.scratch(Math.max(0, hosts.count() - 2) * parts.length(call.rank));
        for (int wave = 0; call.kind == Kind.REDUCE_SCATTER && relays(wave, place); wave++) {
            steps.scratch(parts.length(owner(wave, place)));
        }
    }

    /** Returns where this host's sum lies, of what this rank relays in a wave. */
    long sum(int wave, int slice) {
        int owner = owner(wave, place);
        return call.kind == Kind.ALLREDUCE
                ? parts.home(owner, slice)
                : Addresses.block(Addresses.SCRATCH, 1 + wave) + parts.offset(owner, slice);
    }

    /** Sums every part within this host. To keep rank order, operands flow first up the places and then down. */
    void combine(int slice) {
        for (int wave = 0; relays(wave, 0); wave++) {
            long current = parts.input(owner(wave, place), slice);
            long length = parts.length(owner(wave, place), slice);
            for (int round = 1; round < (call.commutative ? size : 2 * size - 1); round++) {
                int shift = round < size ? round : size - 1 - round;
                int to = call.commutative ? (place + shift) % size : place + shift;
                int from = call.commutative ? (place - shift + size) % size : place - shift;
                int started = 0;
                if (to >= 0 && to < size && relays(wave, to)) {
                    int owner = owner(wave, to);
                    steps.send(owner(0, to), parts.input(owner, slice), parts.length(owner, slice));
                    started++;
                }
                if (from >= 0 && from < size && relays(wave, place)) {
                    steps.receiveReduce(owner(0, from), current, sum(wave, slice), length, shift > 0);
                    current = sum(wave, slice);
                    started++;
                }
                steps.awaitLatest(started);
            }
            if (relays(wave, place)) {
                steps.move(current, sum(wave, slice), length);
            }
        }
    }

    /** Starts the sums on their way across the network, and returns the number of transfers. */
    int sendToOwners(int slice) {
        long length = parts.length(call.rank, slice);
        int wave = 1;
        for (int first = 1; first < hosts.count(); first += BATCH) {
            int end = beginBatch(first);
            for (; wave * size + place < hosts.placesWithin(host, end); wave++) {
                steps.send(owner(wave, place), sum(wave, slice), parts.length(owner(wave, place), slice));
            }
            for (int distance = first; distance < end; distance++) {
                int source = hosts.beside(host, -distance);
                if (source == nearest) {
                    steps.receiveReduce(relayOn(source), sum(0, slice), sum(0, slice), length, source < host);
                } else {
                    steps.receive(relayOn(source), slot(source, slice), length);
                }
            }
        }
        return wave - 1 + hosts.count() - 1;
    }

    /** Finishes this rank's own part. */
    void addUp(int slice) {
        long own = sum(0, slice);
        for (int source = host - 2; source >= 0; source--) {
            steps.reduce(slot(source, slice), own, own, parts.length(call.rank, slice));
        }
        for (int source = Math.max(host, nearest) + 1; source < hosts.count(); source++) {
            steps.reduce(own, slot(source, slice), own, parts.length(call.rank, slice));
        }
    }

    /** Starts the finished parts on their way across the network, and returns the number of transfers. */
    int sendToRelays(int slice) {
        long home = parts.home(call.rank, slice);
        long own = call.kind == Kind.ALLREDUCE ? home : call.contribution() + parts.offset(call.rank, slice);
        int wave = 1;
        for (int first = 1; first < hosts.count(); first += BATCH) {
            int end = beginBatch(first);
            for (int distance = first; distance < end; distance++) {
                steps.send(relayOn(hosts.beside(host, -distance)), own, parts.length(call.rank, slice));
            }
            for (; wave * size + place < hosts.placesWithin(host, end); wave++) {
                int owner = owner(wave, place);
                steps.receive(owner, parts.home(owner, slice), parts.length(owner, slice));
            }
        }
        steps.move(own, home, parts.length(call.rank, slice));
        return wave - 1 + hosts.count() - 1;
    }

    /** Gives every rank of this host every part. */
    void spread(int slice) {
        for (int wave = 0; relays(wave, 0); wave++) {
            for (int shift = 1; shift < size; shift++) {
                int from = (place - shift + size) % size;
                steps.awaitAllBut(Steps.WINDOW - 1);
                if (relays(wave, place)) {
                    int owner = owner(wave, place);
                    steps.send(owner(0, (place + shift) % size), parts.home(owner, slice), parts.length(owner, slice));
                }
                if (relays(wave, from)) {
                    int owner = owner(wave, from);
                    steps.receive(owner(0, from), parts.home(owner, slice), parts.length(owner, slice));
                }
            }
        }
    }

    /** Returns the distance at which the next batch starts. */
    private int beginBatch(int first) {
        steps.awaitAllBut(Steps.WINDOW - BATCH);
        return Math.min(hosts.count(), first + BATCH);
    }

    private boolean relays(int wave, int relay) {
        return wave * size + relay < call.size;
    }

    private int owner(int wave, int relay) {
        return hosts.rankAt(host, wave * size + relay);
    }

    /** Returns the relay of this rank's part on another host. */
    private int relayOn(int other) {
        return hosts.rankAt(other, hosts.placeFrom(other, call.rank) % hosts.sizeOf(other));
    }

    private long slot(int source, int slice) {
        int index = source < host ? source : source - 2;
        return Addresses.SCRATCH + index * parts.length(call.rank) + parts.offset(call.rank, slice);
    }
}
