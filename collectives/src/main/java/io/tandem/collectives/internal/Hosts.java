package io.tandem.collectives.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which ranks of a communicator share a host. Hosts are numbered by their first ranks. A rank's <i>position</i> is where it
 * stands when the ranks line up host by host, and its <i>place</i> is where it stands on its own host.
 */
public final class Hosts {
    private final int[] hostOf;
    private final int[] positionOf;
    private final int[] rankAt;

    /** The position of each host's first rank, and then the number of ranks. */
    final int[] firsts;

    private final Hosts runs;
    private final int largest;

    /** Made at their first use, and then kept for all the communicator's calls. */
    private @Nullable Hosts within;

    private @Nullable Hosts leaders;

    /** Takes for each rank a number that the ranks of one host share. */
    public Hosts(int[] numbers) {
        int ranks = numbers.length;
        hostOf = new int[ranks];
        int[] runOf = new int[ranks];
        Map<Integer, Integer> known = new HashMap<>();
        for (int rank = 0; rank < ranks; rank++) {
            known.putIfAbsent(numbers[rank], known.size());
            hostOf[rank] = known.get(numbers[rank]);
            runOf[rank] = rank == 0 ? 0 : runOf[rank - 1] + (hostOf[rank] == hostOf[rank - 1] ? 0 : 1);
        }
        firsts = new int[known.size() + 1];
        positionOf = new int[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            positionOf[rank] = firsts[hostOf[rank] + 1]++;
        }
        int most = 0;
        for (int host = 1; host < firsts.length; host++) {
            most = Math.max(most, firsts[host]);
            firsts[host] += firsts[host - 1];
        }
        largest = most;
        rankAt = new int[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            positionOf[rank] += firsts[hostOf[rank]];
            rankAt[positionOf[rank]] = rank;
        }
        runs = Arrays.equals(runOf, hostOf) ? this : new Hosts(runOf);
    }

    /** Returns the ranks of one host as a communicator of their own. A rank asks only about its own host. */
    Hosts within(int host) {
        Hosts known = within;
        if (known == null || known.ranks() != sizeOf(host)) {
            known = new Hosts(new int[sizeOf(host)]);
            within = known;
        }
        return known;
    }

    /** Returns one rank of each host as a communicator of their own. */
    Hosts leaders() {
        if (leaders == null) {
            leaders = new Hosts(IntStream.range(0, count()).toArray());
        }
        return leaders;
    }

    int ranks() {
        return hostOf.length;
    }

    int count() {
        return firsts.length - 1;
    }

    /** Returns the most ranks that one host has. */
    int largest() {
        return largest;
    }

    /** Returns a view in which each run of consecutive ranks on a host counts as a host, so that positions are ranks. */
    Hosts runs() {
        return runs;
    }

    /** Returns whether some host's ranks are not consecutive. */
    boolean interleave() {
        return runs.count() > count();
    }

    int hostOf(int rank) {
        return hostOf[rank];
    }

    int sizeOf(int host) {
        return firsts[host + 1] - firsts[host];
    }

    int positionOf(int rank) {
        return positionOf[rank];
    }

    int placeOf(int rank) {
        return positionOf[rank] - firsts[hostOf[rank]];
    }

    /** Returns the rank at a place of a host. Places past its last go on into the following hosts, round the end. */
    int rankAt(int host, int place) {
        return rankAt[(firsts[host] + place) % ranks()];
    }

    /** Returns the place of any rank as {@link #rankAt} counts it from a host. */
    int placeFrom(int host, int rank) {
        return Math.floorMod(positionOf[rank] - firsts[host], ranks());
    }

    /** Returns how many ranks so many hosts have, from a first on and round the end. */
    int placesWithin(int first, int hosts) {
        return hosts == count() ? ranks() : placeFrom(first, rankAt(beside(first, hosts), 0));
    }

    /** Returns the host so many ahead of another, or behind it if that is negative, round the end. */
    int beside(int host, int distance) {
        return Math.floorMod(host + distance, count());
    }

    /** Returns the rank that speaks for a host: the root on the root's host, and otherwise the first. */
    int leaderOf(int host, int root) {
        return host == hostOf[root] ? root : rankAt(host, 0);
    }
}
