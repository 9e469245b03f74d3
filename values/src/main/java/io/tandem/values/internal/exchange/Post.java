package io.tandem.values.internal.exchange;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.values.internal.format.Parcel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Carries letters on two communicators of its own.
 *
 * <pre>
 * front, the user's tag:       head
 * back, the tag in its slip:   a long manifest, part, part, ..., trailer
 * </pre>
 *
 * A sender gives each slip a new tag. So whoever gets a head is the only one to ask for its parts, whatever other threads and
 * wildcards do.
 */
public final class Post {
    /** The tag on the back communicator that no slip has. */
    static final int COLLECTIVE_TAG = 0;

    final Communicator front;
    final Communicator back;
    final Parts parts = new Parts();
    private final AtomicInteger slips = new AtomicInteger();
    private final AtomicInteger holders = new AtomicInteger(1);
    private final AtomicBoolean closed = new AtomicBoolean();

    public Post(Communicator communicator) {
        front = communicator.duplicate();
        back = communicator.duplicate();
    }

    public void recycle(Object array) {
        parts.recycle(array);
    }

    public int[] failedRanks() {
        return front.failedRanks();
    }

    public void close() {
        if (closed.compareAndSet(false, true)) {
            front.close();
            release();
        }
    }

    /** Keeps the back communicator open for a call that may need it after {@link #close}. */
    void hold() {
        holders.incrementAndGet();
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            back.close();
        }
    }

    /**
     * Starts to send a letter, with its head on {@code channel}.
     *
     * @param trailer whether the last request is to be done only when the receiver has all the parts
     */
    List<Request> start(Letter letter, Communicator channel, int destination, int tag, boolean trailer) {
        if (Head.holds(letter)) {
            return List.of(channel.isend(Span.of(Head.of(letter)), destination, tag));
        }
        Parcel parcel = Letter.open(letter);
        int slipTag = 1 + Math.floorMod(slips.getAndIncrement(), Integer.MAX_VALUE);
        Head.Slip slip = new Head.Slip(slipTag, Parts.manifest(parcel), trailer);
        List<Request> sends = new ArrayList<>();
        sends.add(channel.isend(Span.of(Head.of(slip)), destination, tag));
        if (!slip.holdsManifest()) {
            sends.add(back.isend(Span.of(slip.manifest()), destination, slipTag));
        }
        for (Object part : Parts.of(parcel)) {
            sends.add(back.isend(Span.ofArray(part), destination, slipTag));
        }
        if (trailer) {
            sends.add(back.issend(Span.EMPTY, destination, slipTag));
        }
        return sends;
    }

    /** Returns the letter whose head has been received, and first fetches its parts if it has any. */
    Letter complete(byte[] head, Status status) {
        if (!Head.isSlip(head)) {
            return Head.letter(head, (int) status.bytes());
        }
        Fetch fetch = new Fetch(this, head, status);
        for (Request next = fetch.advance(); next != null; next = fetch.advance()) {
            Waits.outlast(next);
        }
        return fetch.letter();
    }
}
