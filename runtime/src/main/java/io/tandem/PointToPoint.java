package io.tandem;

import java.time.Duration;
import java.util.Optional;

/**
 * Messages between two ranks of a communicator. Tags run from 0 to {@link Integer#MAX_VALUE}. Two messages from one
 * rank that match the same receive arrive in the order in which they were sent.
 *
 * <p>An interrupt ends a blocking probe, or a blocking receive that has not matched, with a {@link TandemException}.
 * Any other blocking call finishes and leaves the interrupt flag set.
 */
public interface PointToPoint {
    /** As a source: any rank. */
    int ANY_SOURCE = -1;

    /** As the tag of a receive or probe: any tag. */
    int ANY_TAG = -1;

    /** As a source or destination: nobody. The call succeeds at once and moves nothing. */
    int NULL_RANK = -2;

    /** Sends, and returns when {@code data} may be reused. That may take until the receiver has posted its receive. */
    void send(Span data, int destination, int tag);

    /** Sends, and returns only after the receiver has matched the message. */
    void ssend(Span data, int destination, int tag);

    /**
     * Starts a {@link #send}. Over TCP, small ones made to one rank in a row share a system call: the first leaves at once,
     * and the rest when data next moves.
     */
    Request isend(Span data, int destination, int tag);

    /** Starts an {@link #ssend}. */
    Request issend(Span data, int destination, int tag);

    /** Receives a message that is no longer than {@code into}. A longer one fills it and fails the call. */
    Status recv(Span into, int source, int tag);

    /** Starts a {@link #recv}. */
    Request irecv(Span into, int source, int tag);

    /** Sends and receives at once, so that a ring of these cannot deadlock. */
    Status sendrecv(Span data, int destination, int sendTag, Span into, int source, int receiveTag);

    /** As {@link #sendrecv}, where the message received replaces the one sent. Takes a temporary copy. */
    Status sendrecvInPlace(Span data, int destination, int sendTag, int source, int receiveTag);

    /** Waits for a matching message and describes it without receiving it. */
    Status probe(int source, int tag);

    /** As {@link #probe(int, int)}, for at most {@code timeout}. */
    Status probe(int source, int tag, Duration timeout);

    /** Describes a matching message if one has arrived. */
    Optional<Status> iprobe(int source, int tag);

    /** Waits for a matching message and claims it, so that no other thread can receive it first. */
    Message mprobe(int source, int tag);

    /** As {@link #mprobe(int, int)}, for at most {@code timeout}. */
    Message mprobe(int source, int tag, Duration timeout);

    /** Claims a matching message if one has arrived. */
    Optional<Message> improbe(int source, int tag);
}
