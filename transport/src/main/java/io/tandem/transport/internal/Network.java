package io.tandem.transport.internal;

import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One rank's links to its peers, itself included. One thread at a time may use it, except for {@link #wakeUp}. */
public interface Network {
    /** Returns the link to a peer, if one has been made. */
    @Nullable
    Link link(int peer);

    /** Returns the {@link Link#eagerBytes} of the links that are yet to be made. */
    default int eagerBytesOfNewLinks() {
        return Link.SMALLEST_EAGER_BYTES;
    }

    /** Gives a link up, and shows the peer its end. The receiver hears of that end once the peer can touch nothing here. */
    void drop(int peer);

    /** Delivers the ends of links, for which a poll may look only seldom. */
    default void lookForEnds() {}

    /** Names the receiver of each rank's frames. Comes before the first poll. */
    void listen(IntFunction<Receiver> receivers);

    /**
     * Delivers some of what has arrived, without blocking. Returns how much happened.
     *
     * @param looks how often it may look, some tens of nanoseconds apart, for a caller that has nothing else to do
     */
    int poll(int looks);

    /**
     * Blocks until a frame may have arrived, a full link may have room, {@link #wakeUp} is called, the thread is
     * interrupted or the time is over. May deliver frames.
     */
    void sleep(long timeoutNs);

    /** Ends the present or the next {@link #sleep}. Safe from any thread. */
    void wakeUp();

    /** Keeps the peers on this host from touching this rank's memory from now on, and waits for those that are at it. */
    void withdrawMemory();

    /** This rank has failed: stops the copies that a card is making for it or for its peers, whatever frames that loses. */
    default void stopCopies() {}

    /** Returns how long a rank waits before it asks the others why. */
    default long patienceNs() {
        return TimeUnit.MILLISECONDS.toNanos(500);
    }

    /** Sends no more. While the links drain, receivers may still hear what peers had sent. */
    void shutDown();

    /** After {@link #shutDown}: returns whether {@link #close} can no longer lose frames that were flushed. */
    boolean isDrained();

    void close();
}
