package io.tandem.internal.session;

import io.tandem.RankBody;
import io.tandem.Session;
import io.tandem.internal.job.link.Directory;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Identity;
import io.tandem.transport.internal.Network;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** As {@code runLocal}, on virtual threads. Those start and take turns without the kernel, which is many times quicker. */
public final class VirtualRanks {
    private final CompletableFuture<String> failure = new CompletableFuture<>();
    private final AtomicReference<Throwable> firstThrown = new AtomicReference<>();

    private VirtualRanks() {}

    /** Throws what a rank threw first, or an {@link AssertionError} if they have not all ended in time. */
    public static void run(
            List<? extends Network> networks,
            IntUnaryOperator hostOf,
            Settings settings,
            Duration deadline,
            RankBody body) {
        VirtualRanks job = new VirtualRanks();
        List<CompletableFuture<Void>> ranks = new ArrayList<>();
        List<Card> cards = IntStream.range(0, networks.size())
                .mapToObj(rank -> new Card(new Identity(0, rank), "localhost", hostOf.applyAsInt(rank), List.of()))
                .toList();
        for (int rank = 0; rank < networks.size(); rank++) {
            ThreadJob place = new ThreadJob(rank, cards.size(), settings.survives(), new Directory(cards), job.failure);
            // A close with no frame of ours beneath it has no class file to read.
            ranks.add(CompletableFuture.supplyAsync(
                            () -> job.play(place, settings, networks.get(place.rank()), body),
                            Thread::startVirtualThread)
                    .thenAcceptAsync(Session::close, Thread::startVirtualThread));
        }
        try {
            CompletableFuture.allOf(ranks.toArray(new CompletableFuture<?>[0]))
                    .get(deadline.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            job.firstThrown.compareAndSet(null, e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("the ranks did not end", e);
        }
        switch (job.firstThrown.get()) {
            case null -> {}
            case RuntimeException unchecked -> throw unchecked;
            case Throwable other -> throw new AssertionError(other.getMessage(), other);
        }
    }

    private Session play(ThreadJob place, Settings settings, Network network, RankBody body) {
        RankSession session = Sessions.open(place, settings, network);
        try {
            body.run(session);
        } catch (Throwable thrown) {
            firstThrown.compareAndSet(null, thrown);
            session.fail("it threw " + thrown, thrown);
        }
        return session;
    }
}
