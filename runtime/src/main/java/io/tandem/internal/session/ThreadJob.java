package io.tandem.internal.session;

import io.tandem.internal.job.Membership;
import io.tandem.transport.internal.stream.SocketStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A rank's place in a job whose ranks are threads. It needs no coordinator: they share a future of its first failure.
 */
record ThreadJob(int rank, int size, CompletableFuture<String> failure) implements Membership {
    @Override
    public String jobId() {
        return "local";
    }

    @Override
    public String hostName(int member) {
        return "localhost";
    }

    @Override
    public int hostNumber(int member) {
        return 0;
    }

    @Override
    public SocketStream socketTo(int member) {
        throw new IllegalStateException("ranks that are threads have no sockets");
    }

    @Override
    public void onJobFailure(Consumer<String> listener) {
        var _ = failure.thenAccept(listener);
    }

    @Override
    public void reportLost(int peer, String cause) {
        failure.complete("rank " + rank + " lost its link to rank " + peer + ": " + cause);
    }

    @Override
    public void reportFailure(String cause) {
        failure.complete("rank " + rank + " failed: " + cause);
    }

    @Override
    public void abort(int exitCode, boolean followOn) {
        failure.complete("rank " + rank + " aborted the job with code " + exitCode);
    }

    @Override
    public void onQuestion(UnaryOperator<String> answerer) {}

    @Override
    public void tell(String topic, byte[] data) {}

    @Override
    public void leave() {}
}
