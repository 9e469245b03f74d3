package io.tandem.session;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.SessionBuilder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A job whose sessions are lent to the test's own thread, which can then act for each rank in an order that it picks. */
public final class OpenJob implements AutoCloseable {
    private final Session[] sessions;
    private final CountDownLatch released = new CountDownLatch(1);
    private final CompletableFuture<?> ended;

    public OpenJob(SessionBuilder builder, int ranks) {
        sessions = new Session[ranks];
        AtomicInteger opened = new AtomicInteger();
        CompletableFuture<Boolean> allOpen = new CompletableFuture<>();
        ended = CompletableFuture.runAsync(
                () -> builder.runLocal(ranks, session -> {
                    sessions[session.rank()] = session;
                    if (opened.incrementAndGet() == ranks) {
                        allOpen.complete(true);
                    }
                    released.await();
                }),
                Thread.ofPlatform().daemon()::start);
        CompletableFuture.anyOf(allOpen, ended).join();
    }

    public Session session(int rank) {
        return sessions[rank];
    }

    public Communicator world(int rank) {
        return sessions[rank].world();
    }

    /** Lets every rank move data until the requests are done. */
    public void finish(Request... requests) {
        Threads.until("the requests are done", () -> {
            while (progress()) {}
            return Stream.of(requests).allMatch(Request::isDone);
        });
    }

    private boolean progress() {
        boolean worked = false;
        for (Session session : sessions) {
            worked |= session.progress();
        }
        return worked;
    }

    @Override
    public void close() {
        released.countDown();
        ended.join();
    }
}
