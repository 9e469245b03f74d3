package io.tandem.simulation;

import io.tandem.internal.engine.Frame;
import io.tandem.transport.internal.Header;

/** A digest of all that happens in a run. {@code -Dsimulation.trace=true} also prints it. */
final class Trace {
    private static final boolean PRINTED = Boolean.getBoolean("simulation.trace");

    private long digest;

    long digest() {
        return digest;
    }

    void step(int rank, int index, Step step) {
        mix(rank, index);
        if (PRINTED) {
            System.out.println("rank " + rank + " begins step " + index + ": " + step);
        }
    }

    void frame(String event, int from, int to, Header header, int payloadBytes) {
        mix(event.hashCode(), from, to, header.type, header.first, header.second, header.third, payloadBytes);
        if (PRINTED) {
            System.out.printf(
                    "  %d to %d %s %s(%d; %x, %x, %x) + %d bytes%n",
                    from,
                    to,
                    event,
                    Frame.of(header),
                    Frame.detail(header),
                    header.first,
                    header.second,
                    header.third,
                    payloadBytes);
        }
    }

    void link(String event, int from, int to) {
        mix(event.hashCode(), from, to);
        if (PRINTED) {
            System.out.println("  " + from + " to " + to + " " + event);
        }
    }

    private void mix(long... values) {
        for (long value : values) {
            digest = Long.rotateLeft(digest ^ value, 23) * 0x9E3779B97F4A7C15L;
        }
    }
}
