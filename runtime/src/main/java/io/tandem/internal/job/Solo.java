package io.tandem.internal.job;

import io.tandem.transport.internal.stream.SocketStream;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A job of one rank without a launcher, which needs no socket and no thread. */
final class Solo implements Membership {
    private final String jobId = Long.toHexString(new SplittableRandom().nextLong());
    private final String host;
    private final FirstFailure failure = new FirstFailure();

    Solo(String host) {
        this.host = host;
    }

    @Override
    public int rank() {
        return 0;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public String jobId() {
        return jobId;
    }

    @Override
    public String hostName(int rank) {
        Objects.checkIndex(rank, 1);
        return host;
    }

    @Override
    public int hostNumber(int rank) {
        return Objects.checkIndex(rank, 1);
    }

    @Override
    public SocketStream socketTo(int rank) {
        throw noSuchPeer(rank);
    }

    @Override
    public void onJobFailure(Consumer<String> listener) {
        failure.listen(listener);
    }

    @Override
    public void reportLost(int peer, String cause) {
        throw noSuchPeer(peer);
    }

    @Override
    public void reportFailure(String cause) {
        failure.announce(Ranks.name(0, host) + " " + Ranks.failed(cause));
    }

    @Override
    public void onQuestion(UnaryOperator<String> answerer) {
        // No coordinator asks.
    }

    @Override
    public void tell(String topic, byte[] data) {
        // No coordinator listens.
    }

    @Override
    public void abort(int exitCode, boolean followOn) {
        failure.announce(Ranks.name(0, host) + " " + Ranks.aborted(exitCode));
    }

    @Override
    public void leave() {
        // No other rank waits.
    }

    private static IllegalArgumentException noSuchPeer(int rank) {
        return new IllegalArgumentException("A job of one rank has no link to rank " + rank);
    }
}
