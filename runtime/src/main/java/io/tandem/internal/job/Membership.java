package io.tandem.internal.job;

import io.tandem.internal.job.link.LinkOwner;
import io.tandem.internal.job.link.Linker;
import io.tandem.internal.job.link.Links;
import io.tandem.internal.job.wire.NameAction;
import io.tandem.internal.news.SpawnOrder;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A rank's place in a job that has formed. Safe from any thread. */
public interface Membership extends LinkOwner {
    int MAX_TOLD_BYTES = 1 << 20;

    int size();

    /** Returns a name that all ranks of this job share and no other job has. It is no secret, and fits a file name. */
    String jobId();

    default String hostName(int peer) {
        return directory().cardOf(peer).host();
    }

    /** Returns a number that the ranks of one host share. */
    default int hostNumber(int peer) {
        return directory().hostNumber(peer);
    }

    /** Returns the first connections, by their ranks: authenticated and blocking. The caller closes them. */
    default Map<Integer, SocketStream> sockets() {
        return Map.of();
    }

    /** Returns what makes further connections, unless the ranks are threads that have no sockets. */
    default @Nullable Links links() {
        return null;
    }

    default Linker linker() {
        Links links = links();
        return links != null ? links : Linker.NONE;
    }

    /** Returns the port of the ranks that have spawned this job, in its first session. */
    default @Nullable String parentPort() {
        return null;
    }

    /** Returns a future that fails, with an {@link IOException}, if the launcher cannot start the job or that dies. */
    default CompletableFuture<String> spawn(SpawnOrder order) {
        return CompletableFuture.failedFuture(new IOException(SpawnOrder.NO_LAUNCHER));
    }

    /** Returns a future of the port that had the name before, or of an empty text. */
    CompletableFuture<String> name(NameAction action, String service, String port);

    /** Calls {@code listener} once with the job's first failure, naming rank, host and cause, even if that is past. */
    void onJobFailure(Consumer<String> listener);

    /** Tells a job that survives that an exception is taking this rank out of it. Does not block. */
    default void reportDying() {}

    /** Sets what answers the coordinator's questions. It runs on the lifeline thread, and must be quick. */
    default void onQuestion(UnaryOperator<String> answerer) {}

    /** Has the coordinator put a question to all ranks. Without one that replies, there are no answers. */
    default CompletableFuture<SortedMap<Integer, String>> ask(String question, Duration timeout) {
        return CompletableFuture.completedFuture(new TreeMap<>());
    }

    /**
     * Hands up to {@link #MAX_TOLD_BYTES} to the coordinator's listener, and waits until they are on their way. Call it
     * before {@link #leave}.
     */
    default void tell(String topic, byte[] data) {}

    /**
     * Ends the job with an exit code. Under the launcher it never returns.
     *
     * @param followOn whether another rank may be about to give the real cause
     */
    void abort(int exitCode, boolean followOn);

    /** Returns whether a launcher would report an exception that ends this rank. */
    default boolean awaitsExceptions() {
        return false;
    }

    /** Tells the job that an exception is on its way out of this rank, so that it waits for that before it blames anyone. */
    default void announceException() {}

    /** Does the part of {@link #leave} that a next session needs, for a rank whose links have yet to drain. */
    default void beginLeaving() {}

    /** Tells the job that this rank has closed. Does not wait for other ranks. */
    void leave();
}
