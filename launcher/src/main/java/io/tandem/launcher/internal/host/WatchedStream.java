package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.Threads;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A stream that may never end, because a stray process holds it open or a cable is cut. It tells a silent source, which
 * can be given up, from a reader who is merely behind, whose data must not be lost.
 */
public final class WatchedStream extends FilterInputStream {
    private static final long POLL_MS = 50;

    /** Odd while a read is under way. */
    private final AtomicLong steps = new AtomicLong();

    private final CountDownLatch done = new CountDownLatch(1);

    public WatchedStream(InputStream in) {
        super(in);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        steps.incrementAndGet();
        try {
            return in.read(bytes, offset, length);
        } finally {
            steps.incrementAndGet();
        }
    }

    /** Says that the reader has passed on all that it will. */
    public void markDone() {
        done.countDown();
    }

    /** Returns whether the reader was done in time. */
    boolean awaitDone(long limitMs) {
        return Threads.await(() -> done.await(limitMs, TimeUnit.MILLISECONDS));
    }

    /** Waits until the reader is done, or one read has brought nothing for {@code silence}. */
    public void awaitDoneOrSilence(Duration silence) {
        long lastSteps = -1;
        long silentMs = 0;
        while (silentMs < silence.toMillis() && !awaitDone(POLL_MS)) {
            long now = steps.get();
            silentMs = now == lastSteps && now % 2 == 1 ? silentMs + POLL_MS : 0;
            lastSteps = now;
        }
        done.countDown();
    }
}
