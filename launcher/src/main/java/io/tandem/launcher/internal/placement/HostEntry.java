package io.tandem.launcher.internal.placement;

import java.util.OptionalInt;

/**
 * A host that a job may use.
 *
 * @param destination what ssh is given: a name or an address, perhaps after {@code user@}
 * @param slots how many ranks it takes without oversubscribing; if empty, one a core
 * @param maxSlots how many it takes at most
 */
public record HostEntry(String destination, OptionalInt slots, int maxSlots) {
    static final int UNLIMITED = Integer.MAX_VALUE;

    static HostEntry of(String destination, int slots) {
        return new HostEntry(destination, OptionalInt.of(slots), UNLIMITED);
    }

    static HostEntry uncounted(String destination) {
        return new HostEntry(destination, OptionalInt.empty(), UNLIMITED);
    }

    /** Returns the destination without its user. */
    public String name() {
        return destination.substring(destination.lastIndexOf('@') + 1);
    }

    /** A record's own takes 10 ms to link, at every start. */
    @Override
    public int hashCode() {
        return destination.hashCode();
    }

    HostEntry countedAsOne() {
        return new HostEntry(destination, OptionalInt.of(slots.orElse(1)), maxSlots);
    }

    /** Adds another mention of the same host. */
    HostEntry plus(HostEntry other) {
        return new HostEntry(
                destination,
                OptionalInt.of(sum(slots.orElse(1), other.slots.orElse(1))),
                sum(maxSlots, other.maxSlots));
    }

    private static int sum(int a, int b) {
        return Math.clamp((long) a + b, 0, UNLIMITED);
    }
}
