package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * Each rank owns a part, and on every host one rank is that part's relay. A reduce-scatter combines a part within each host
 * at its relay, and the relays send it to its owner. An allgather is the reverse. An allreduce is one after the other, on p
 * pieces of the vector. A part thus crosses the network once for each other host, which is the least possible, and all of a
 * host's ranks share the work.
 *
 * <p>A host of k ranks deals out the parts in waves of k, by position, starting with its own.
 *
 * <p>Cost of each half, for h hosts and parts of n bytes: (p + h) α + pnβ within a host + (h - 1) knβ across.
 */
final class Relays implements Algorithm {
    /** So many hosts are sent to before anything is awaited of them. */
    private static final int BATCH = Steps.WINDOW / 2;

    @Override
    public String name() {
        return "relays";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Hosts hosts = call.tiers().hosts;
        if (call.kind == Kind.REDUCE_SCATTER) {
            call.addUpParts();
            reduceScatter(call, hosts, steps);
        } else if (call.kind == Kind.ALLREDUCE) {
            reduceScatter(call, hosts, steps);
            allgather(call, hosts, steps, home(call, call.rank));
        } else {
            allgather(call, hosts, steps, call.contribution());
        }
    }

    private static void allgather(Call call, Hosts hosts, Steps steps, long own) {
        int host = hosts.hostOf(call.rank);

        int size = hosts.sizeOf(host);
        int place = hosts.placeOf(call.rank);
        int relayed = size + place;
        for (int first = 1; first < hosts.count(); first += BATCH) {
            int end = Math.min(hosts.count(), first + BATCH);
            steps.awaitAllBut(BATCH);
            for (int distance = first; distance < end; distance++) {
                steps.send(relay(hosts, hosts.beside(host, -distance), call.rank), own, length(call, call.rank));
            }
            for (; relayed < hosts.placesWithin(host, end); relayed += size) {
                int owner = hosts.rankAt(host, relayed);
                steps.receive(owner, home(call, owner), length(call, owner));
            }
        }
        steps.move(own, home(call, call.rank), length(call, call.rank));
        for (int wave = 0; wave < call.size; wave += size) {
            // The host's own parts spread while the others are still on the network.
            if (wave == size) {
                steps.await();
            }
            for (int shift = 1; shift < size; shift++) {
                int from = (place - shift + size) % size;
                steps.awaitAllBut(Steps.WINDOW - 1);
                if (wave + place < call.size) {
                    int owner = hosts.rankAt(host, wave + place);
                    steps.send(hosts.rankAt(host, (place + shift) % size), home(call, owner), length(call, owner));
                }
                if (wave + from < call.size) {
                    int owner = hosts.rankAt(host, wave + from);
                    steps.receive(hosts.rankAt(host, from), home(call, owner), length(call, owner));
                }
            }
        }
    }

    private static void reduceScatter(Call call, Hosts hosts, Steps steps) {
        int host = hosts.hostOf(call.rank);
        int size = hosts.sizeOf(host);
        int place = hosts.placeOf(call.rank);
        long own = sum(call, steps, call.rank);
        for (int wave = 0; wave < call.size; wave += size) {
            int owner = hosts.rankAt(host, wave + place);
            boolean relays = wave + place < call.size;
            combine(call, hosts, steps, wave, wave == 0 || !relays ? own : sum(call, steps, owner));
        }
        long length = length(call, call.rank);
        long others = steps.scratch(Math.max(0, hosts.count() - 2) * length);
        int nearest = host > 0 ? host - 1 : 1;

        int relayed = size + place;
        for (int first = 1; first < hosts.count(); first += BATCH) {
            int end = Math.min(hosts.count(), first + BATCH);
            steps.awaitAllBut(BATCH);
            for (; relayed < hosts.placesWithin(host, end); relayed += size) {
                int owner = hosts.rankAt(host, relayed);
                long sum = call.kind == Kind.ALLREDUCE ? home(call, owner) : Addresses.block(own, relayed / size);
                steps.send(owner, sum, length(call, owner));
            }
            for (int distance = first; distance < end; distance++) {
                int source = hosts.beside(host, -distance);
                if (source == nearest) {
                    steps.receiveReduce(relay(hosts, source, call.rank), own, own, length, source < host);
                } else {
                    steps.receive(relay(hosts, source, call.rank), others + slot(source, host) * length, length);
                }
            }
        }
        steps.await();
        for (int source = host - 2; source >= 0; source--) {
            steps.reduce(others + slot(source, host) * length, own, own, length);
        }
        for (int source = Math.max(host, nearest) + 1; source < hosts.count(); source++) {
            steps.reduce(own, others + slot(source, host) * length, own, length);
        }
        if (call.kind == Kind.REDUCE_SCATTER) {
            steps.move(own, RECEIVE, length);
        }
    }

    /** Combines a wave's parts within this host. To keep rank order, operands flow first up the places and then down. */
    private static void combine(Call call, Hosts hosts, Steps steps, int wave, long sum) {
        int host = hosts.hostOf(call.rank);
        int size = hosts.sizeOf(host);
        int place = hosts.placeOf(call.rank);
        int parts = Math.min(size, call.size - wave);
        int owner = hosts.rankAt(host, wave + place);
        long current = call.input() + start(call, owner);
        for (int round = 1; round < (call.commutative ? size : 2 * size - 1); round++) {
            int shift = round < size ? round : size - 1 - round;
            int to = call.commutative ? (place + shift) % size : place + shift;
            int from = call.commutative ? (place - shift + size) % size : place - shift;
            if (to >= 0 && to < parts) {
                int other = hosts.rankAt(host, wave + to);
                steps.send(hosts.rankAt(host, to), call.input() + start(call, other), length(call, other));
            }
            if (place < parts && from >= 0 && from < size) {
                steps.receiveReduce(hosts.rankAt(host, from), current, sum, length(call, owner), shift > 0);
                current = sum;
            }
            steps.await();
        }
        if (place < parts) {
            steps.move(current, sum, length(call, owner));
        }
    }

    /** Finds room for this host's sum of a part. In a reduce-scatter, that of the n-th wave is the n-th block of scratch. */
    private static long sum(Call call, Steps steps, int owner) {
        return call.kind == Kind.ALLREDUCE ? home(call, owner) : steps.scratch(length(call, owner));
    }

    /** Numbers the hosts other than this one and its nearest. */
    private static int slot(int source, int host) {
        return source < host ? source : source - 2;
    }

    private static int relay(Hosts hosts, int host, int owner) {
        return hosts.rankAt(host, hosts.placeFrom(host, owner) % hosts.sizeOf(host));
    }

    /** Returns where a part belongs in the result of an allgather or an allreduce. */
    private static long home(Call call, int owner) {
        return call.kind == Kind.ALLREDUCE ? RECEIVE + start(call, owner) : call.from(owner);
    }

    /** Returns where a part starts in a reduction's vector. */
    private static long start(Call call, int owner) {
        return call.kind == Kind.ALLREDUCE ? call.pieceStart(owner, call.size) : call.partStarts[owner];
    }

    private static long length(Call call, int owner) {
        return call.kind == Kind.ALLREDUCE || call.kind == Kind.REDUCE_SCATTER
                ? start(call, owner + 1) - start(call, owner)
                : call.bytesFrom(owner);
    }
}
