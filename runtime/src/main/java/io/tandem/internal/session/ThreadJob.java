package io.tandem.internal.session;

import io.tandem.internal.job.Membership;
import io.tandem.internal.job.link.Directory;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.NameAction;
import java.io.IOException;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A rank's place in a job whose ranks are threads. It needs no coordinator: they share a future of its first failure. */
record ThreadJob(int rank, int size, boolean survives, Directory directory, CompletableFuture<String> failure)
        implements Membership {
    static final String NO_SOCKETS =
            "in runLocal, only ranks whose transport is set to TCP or SHM can meet another job";

    static ThreadJob of(int rank, int size, Settings settings, CompletableFuture<String> failure) {
        List<Card> cards = new AbstractList<>() {
            @Override
            public Card get(int member) {
                return new Card(new Identity(0, member), "localhost", 0, List.of());
            }

            @Override
            public int size() {
                return size;
            }
        };
        return new ThreadJob(rank, size, settings.survives(), new Directory(cards), failure);
    }

    @Override
    public String jobId() {
        return "local";
    }

    @Override
    public CompletableFuture<String> name(NameAction action, String service, String port) {
        return CompletableFuture.failedFuture(new IOException(NO_SOCKETS));
    }

    @Override
    public void onJobFailure(Consumer<String> listener) {
        var _ = failure.thenAccept(listener);
    }

    @Override
    public void reportLost(int peer, String cause) {
        failure.complete("rank " + rank + " lost its link to rank " + peer + ": " + cause);
    }

    /** Peers that survive see its links end. */
    @Override
    public void reportFailure(String cause) {
        if (!survives) {
            failure.complete("rank " + rank + " failed: " + cause);
        }
    }

    @Override
    public void abort(int exitCode, boolean followOn) {
        failure.complete("rank " + rank + " aborted the job with code " + exitCode);
    }

    @Override
    public void leave() {}
}
