package io.tandem.internal.message;

import io.tandem.Message;
import io.tandem.PointToPoint;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.dialect.TypedProbes;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Errand;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The caller's side of probes on one channel. */
public final class Prober {
    private final PostOffice office;
    private final Channel channel;
    private final Messenger messenger;

    public Prober(PostOffice office, Channel channel, Messenger messenger) {
        this.office = office;
        this.channel = channel;
        this.messenger = messenger;
    }

    /** Waits for a message and describes it. */
    public Status describe(int source, int tag) {
        messenger.checkReceive("probe", source, tag);
        // What a wildcard has found must stay the oldest for the next wildcard, and only the store keeps an order among
        // sources.
        Status status = source == PointToPoint.ANY_SOURCE ? null : messenger.throughLane(null, source, tag);
        return status != null
                ? status
                : await(source, tag, false, Driver.FOREVER).status();
    }

    /** Waits for a message. Only one that is claimed can be received through the result. */
    public Found await(int source, int tag, boolean claims, long timeoutNs) {
        messenger.checkReceive("probe", source, tag);
        if (source == PointToPoint.NULL_RANK) {
            return new Found(Receive.FROM_NOBODY, 0, null);
        }
        Probe probe = new Probe(office, channel, source, tag, claims, true);
        if (timeoutNs == Driver.FOREVER) {
            probe.attend();
        } else {
            probe.start();
        }
        Driver.Outcome outcome = probe.tryAwait(timeoutNs);
        if (outcome != Driver.Outcome.READY) {
            Errand.start(office.engine(), () -> probe.withdraw(null));
        }
        Found message = resultOf(probe);
        if (message == null) {
            throw probe.exceptionFor(outcome, timeoutNs);
        }
        return message;
    }

    /** Returns a message if one has arrived. */
    public Optional<Found> look(int source, int tag, boolean claims) {
        messenger.checkReceive("iprobe", source, tag);
        if (source == PointToPoint.NULL_RANK) {
            return Optional.of(new Found(Receive.FROM_NOBODY, 0, null));
        }
        office.engine().driver().progress();
        Probe probe = new Probe(office, channel, source, tag, claims, false);
        probe.start();
        return Optional.ofNullable(resultOf(probe));
    }

    private @Nullable Found resultOf(Probe probe) {
        probe.awaitQuietly();
        probe.throwIfFailed();
        Status status = probe.found();
        return status == null ? null : new Found(status, probe.signature(), probe.claimed());
    }

    public final class Found implements Message {
        private final Status status;
        private final long signature;
        private final @Nullable Arrival arrival;
        private final AtomicBoolean received = new AtomicBoolean();

        Found(Status status, long signature, @Nullable Arrival arrival) {
            this.status = status;
            this.signature = signature;
            this.arrival = arrival;
        }

        public TypedProbes.Envelope envelope() {
            return new TypedProbes.Envelope(status, TypeBits.typesIn(signature));
        }

        @Override
        public Status status() {
            return status;
        }

        @Override
        public Status recv(Span into) {
            MemorySpan target = Buffers.target(into, "recv");
            MemorySpan landing = Buffers.sharedOrCopy(target);
            return Messenger.conclude(start(landing, true), landing, target);
        }

        @Override
        public Request irecv(Span into) {
            return start(Buffers.shared(Buffers.target(into, "irecv"), "irecv"), false);
        }

        private Receive start(MemorySpan target, boolean blocking) {
            if (received.getAndSet(true)) {
                throw new IllegalStateException("the message from " + Channel.describe(status.source(), status.tag())
                        + " has been received already");
            }
            Receive receive = new Receive(office, channel, null);
            receive.claimed = arrival;
            return Messenger.startReceive(receive, target, status.source(), status.tag(), blocking);
        }
    }
}
