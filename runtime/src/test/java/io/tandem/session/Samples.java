package io.tandem.session;

import io.tandem.Communicator;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.ThreadTraffic;
import java.util.SplittableRandom;

/** Data to send, and ways to look at what came. */
public final class Samples {
    /** Longer than any link sends eagerly, and than a ring holds. */
    public static final int LARGE = 1 << 20;

    private Samples() {}

    /** Returns random bytes that depend only on their number. */
    public static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        new SplittableRandom(count).nextBytes(bytes);
        return bytes;
    }

    public static byte[] contentsOf(Span span) {
        byte[] bytes = new byte[Math.toIntExact(span.byteSize())];
        span.copyTo(Span.of(bytes));
        return bytes;
    }

    public static Span of(long... values) {
        return Span.of(values);
    }

    /** Receives one long. */
    public static long receive(Communicator ranks, int source, int tag) {
        long[] value = {0};
        ranks.recv(Span.of(value), source, tag);
        return value[0];
    }

    public static long bytesSent(Session session) {
        return session.traffic().stream().mapToLong(ThreadTraffic::bytesSent).sum();
    }

    public static long bytesReceived(Session session) {
        return session.traffic().stream()
                .mapToLong(ThreadTraffic::bytesReceived)
                .sum();
    }
}
