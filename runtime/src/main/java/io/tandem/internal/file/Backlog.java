package io.tandem.internal.file;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.internal.engine.Background;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs nonblocking accesses in the order of their start, on a thread that exists only while there are some. */
final class Backlog {
    private static final long IDLE_MS = 100;

    private final Communicator ranks;
    private final BooleanSupplier moving;
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            0,
            1,
            IDLE_MS,
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("tandem-file").daemon().factory());
    private volatile @Nullable Background last;

    Backlog(Communicator ranks, BooleanSupplier moving) {
        this.ranks = ranks;
        this.moving = moving;
    }

    synchronized Request start(String name, LongSupplier work) {
        Background request = Background.start(ranks, name, thread, moving, work);
        last = request;
        return request;
    }

    /** Waits for all that has been started, and leaves its failures to the requests. */
    void drain() {
        Background request = last;
        if (request != null) {
            request.awaitQuietly();
        }
    }
}
